# A German supplier's prices: semicolons, decimal commas, Windows-1252, a trailer record
# with a count and a control total, and an .md5 file beside the data.
#
#   ./ferry run examples/german-prices/feed.yaml examples/german-prices/preise.csv
#
# The separator is found from the column names, and preise.csv.md5 from the file's name.
name: german-prices
mode: replace
read: {encoding: windows-1252, decimalChar: ",", groupChar: "."}
fields:
  - {name: article, type: string, aliases: [Artikelnummer], constraints: {pattern: "[0-9]{6}"}}
  - {name: description, type: string, aliases: [Bezeichnung], constraints: {required: true}}
  - {name: price, type: decimal, precision: 10, scale: 2, aliases: [Preis], constraints: {minimum: 0}}
  - {name: valid_from, type: date, aliases: [Gültig ab]}
primaryKey: [article]
manifest:
  required: true
  trailer: {match: SUMME, countColumn: 2, totals: {price: 3}} # SUMME;<rows>;<sum of prices>
