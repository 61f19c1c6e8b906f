name: payments
fields:
  - {name: payment_id, type: string, constraints: {required: true}}
  - {name: amount, type: decimal, precision: 12, scale: 2, constraints: {minimum: 0}}
  - {name: paid_on, type: date}
primaryKey: [payment_id]
