name: orders
owner: purchasing
fields:
  - {name: order_id, type: string, constraints: {pattern: "ORD-[0-9]{9}"}}
  - {name: item, type: string, constraints: {required: true}}
  - {name: quantity, type: integer, aliases: [Qty], constraints: {required: true, minimum: 1, maximum: 100}}
  - {name: unit_price, type: decimal, precision: 12, scale: 2, constraints: {required: true, minimum: 0}}
  - {name: status, type: string, map: {dispatched: shipped}, constraints: {required: true, enum: [placed, shipped]}}
  - {name: order_date, type: date, constraints: {required: true}}
  - {name: gift, type: boolean, default: false}
primaryKey: [order_id]
