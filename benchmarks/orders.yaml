# The rules that every peer checks.
name: orders
fields:
  - {name: order_id, type: string}
  - {name: customer_id, type: integer, constraints: {required: true, minimum: 1}}
  - {name: sku, type: string, constraints: {required: true, pattern: "[A-Z]{3}-[0-9]{5}"}}
  - {name: description, type: string, constraints: {required: true}}
  - {name: quantity, type: integer, constraints: {required: true, minimum: 1, maximum: 100}}
  - {name: unit_price, type: decimal, precision: 12, scale: 2, constraints: {required: true, minimum: 0}}
  - {name: currency, type: string, constraints: {required: true, enum: [EUR, USD, GBP]}}
  - {name: status, type: string, constraints: {required: true, enum: [placed, shipped, returned]}}
  - {name: order_date, type: date, constraints: {required: true}}
  - {name: updated_at, type: datetime, constraints: {required: true}}
  - {name: email, type: string, constraints: {pattern: '[^@ ]+@[^@ ]+\.[^@ ]+'}}
  - {name: gift, type: boolean, constraints: {required: true}}
primaryKey: [order_id]
source: {folder: incoming, ready: rename, runPattern: '(.+)\.csv'}
