# Orders and their lines: two tables that are published together or not at all.
#
#   ./ferry run examples/order-lines/feed.yaml examples/order-lines/delivery
#   ./ferry run examples/order-lines/feed.yaml examples/order-lines/bad-delivery
#
# In the second delivery one line belongs to no order, so its good orders stay out too.
name: order-lines
tables:
  - name: orders
    files: "orders*.csv"
    fields:
      - {name: order_id, type: string}
      - {name: customer, type: string, constraints: {required: true}}
      - {name: ordered_on, type: date, constraints: {required: true}}
    primaryKey: [order_id]
  - name: lines
    files: "lines*.csv"
    fields:
      - {name: order_id, type: string}
      - {name: line, type: integer}
      - {name: article, type: string, constraints: {required: true}}
      - {name: quantity, type: integer, constraints: {required: true, minimum: 1}}
      - {name: amount, type: decimal, precision: 10, scale: 2, constraints: {required: true}}
    primaryKey: [order_id, line]
    foreignKeys: [{fields: order_id, reference: {resource: orders, fields: order_id}}]
