# A supplier's price list, as a person keeps it in Excel: title rows, a sheet of terms,
# article numbers formatted with leading zeros, and prices that come from formulas.
#
#   ./ferry check examples/price-list/feed.yaml examples/price-list/prices.xlsx
#
# Nothing here is about Excel. The sheet and the header are found by the fields' names.
name: price-list
mode: replace # each list is the whole catalogue
fields:
  - {name: article, type: string, aliases: [Article no.], constraints: {pattern: "[0-9]{6}"}}
  - {name: description, type: string, constraints: {required: true}}
  - {name: ean, type: string, constraints: {pattern: "[0-9]{13}"}}
  - {name: list_price, type: decimal, precision: 10, scale: 2, constraints: {required: true}}
  - {name: net_price, type: decimal, precision: 10, scale: 2, constraints: {required: true}}
  - {name: valid_from, type: date, constraints: {required: true}}
  - {name: in_stock, type: boolean}
primaryKey: [article]
rules:
  - {name: net-within-list, check: "net_price <= list_price"}
