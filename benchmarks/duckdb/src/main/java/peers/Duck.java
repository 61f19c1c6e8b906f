package peers;

import java.lang.management.ManagementFactory;
import java.sql.DriverManager;
import java.sql.SQLException;

/** CSV [RUNS]: validation only, as a typed read and the same rules in one query. */
public final class Duck {
  private static final String QUERY =
      """
      SELECT count(*), count(*) - count(DISTINCT trim(order_id)), count(*) FILTER (WHERE (
            trim(order_id) <> '' AND customer_id >= 1 AND trim(description) <> ''
            AND regexp_full_match(trim(sku), '[A-Z]{3}-[0-9]{5}')
            AND quantity BETWEEN 1 AND 100 AND unit_price >= 0
            AND trim(currency) IN ('EUR', 'USD', 'GBP') AND trim(status) IN ('placed', 'shipped', 'returned')
            AND order_date IS NOT NULL AND updated_at IS NOT NULL AND gift IS NOT NULL
            AND (coalesce(trim(email), '') = '' OR regexp_full_match(trim(email), '[^@ ]+@[^@ ]+\\.[^@ ]+'))
          ) IS NOT TRUE)
      FROM read_csv('%s', header = true, auto_detect = false, delim = ',', quote = '"', escape = '"', columns = {
          order_id: 'VARCHAR', customer_id: 'BIGINT', sku: 'VARCHAR', description: 'VARCHAR', quantity: 'INTEGER',
          unit_price: 'DECIMAL(12,2)', currency: 'VARCHAR', status: 'VARCHAR', order_date: 'DATE',
          updated_at: 'TIMESTAMP', email: 'VARCHAR', gift: 'BOOLEAN'})\
      """;

  public static void main(String[] args) throws SQLException {
    int runs = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      for (int run = 0; run < runs; run++) {
        long start = System.nanoTime();
        try (var result = statement.executeQuery(QUERY.formatted(args[0].replace("'", "''")))) {
          result.next();
          System.out.printf(
              "%d rows, %d duplicate, %d bad: query %.3f s, since JVM start %.3f s%n",
              result.getLong(1),
              result.getLong(2),
              result.getLong(3),
              (System.nanoTime() - start) / 1e9,
              ManagementFactory.getRuntimeMXBean().getUptime() / 1e3);
        }
      }
    }
  }
}
