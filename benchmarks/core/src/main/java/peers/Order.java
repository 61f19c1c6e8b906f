package peers;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One typed row and its rules. Mutable, so that each thread reuses a single instance. */
public final class Order {
  static final String HEADER =
      "order_id,customer_id,sku,description,quantity,unit_price,currency,status,order_date,updated_at,email,gift";
  static final List<String> CURRENCIES = List.of("EUR", "USD", "GBP");
  static final List<String> STATUSES = List.of("placed", "shipped", "returned");
  private static final boolean JDK_DATES = Boolean.getBoolean("jdkDates");

  String id, sku, description, currency, status, email;
  long customer, cents, updatedMillis;
  int quantity, epochDay;
  boolean gift;

  private final Matcher skuRule = Pattern.compile("[A-Z]{3}-[0-9]{5}").matcher("");
  private final Matcher emailRule = Pattern.compile("[^@ ]+@[^@ ]+\\.[^@ ]+").matcher("");

  /** Trims and types all 12 fields; throws if one has the wrong type. */
  Order parse(String[] fields) {
    id = fields[0].trim();
    customer = Long.parseLong(fields[1].trim());
    sku = fields[2].trim();
    description = fields[3].trim();
    quantity = Integer.parseInt(fields[4].trim());
    cents = new BigDecimal(fields[5].trim()).movePointRight(2).longValueExact();
    currency = fields[6].trim();
    status = fields[7].trim();
    epochDay = (int) date(fields[8].trim()).toEpochDay();
    updatedMillis = millis(fields[9].trim());
    email = fields[10].trim();
    String flag = fields[11].trim();
    gift = flag.equals("true");
    require(gift || flag.equals("false"), "gift");
    return this;
  }

  /** Checks required, range, pattern and enum rules; throws at the first one broken. */
  Order check() {
    require(!id.isEmpty(), "order_id");
    require(customer >= 1, "customer_id");
    require(skuRule.reset(sku).matches(), "sku");
    require(!description.isEmpty(), "description");
    require(quantity >= 1 && quantity <= 100, "quantity");
    require(cents >= 0 && cents <= 999_999_999_999L, "unit_price");
    require(CURRENCIES.contains(currency), "currency");
    require(STATUSES.contains(status), "status");
    require(email.isEmpty() || emailRule.reset(email).matches(), "email");
    return this;
  }

  private void require(boolean ok, String field) {
    if (!ok) throw new IllegalArgumentException("bad " + field + " in order " + id);
  }

  // The JDK's date parsers are slow, so the two common shapes are read directly.
  private static LocalDate date(String s) {
    return !JDK_DATES && hasShape(s, "0000-00-00") ? leadingDate(s) : LocalDate.parse(s);
  }

  private static long millis(String s) {
    if (JDK_DATES || !hasShape(s, "0000-00-00T00:00:00Z")) return Instant.parse(s).toEpochMilli();
    int seconds =
        LocalTime.of(number(s, 11, 13), number(s, 14, 16), number(s, 17, 19)).toSecondOfDay();
    return (leadingDate(s).toEpochDay() * 86_400 + seconds) * 1000;
  }

  private static LocalDate leadingDate(String s) {
    return LocalDate.of(number(s, 0, 4), number(s, 5, 7), number(s, 8, 10));
  }

  private static boolean hasShape(String s, String shape) {
    if (s.length() != shape.length()) return false;
    for (int i = 0; i < shape.length(); i++) {
      char c = s.charAt(i), wanted = shape.charAt(i);
      if (wanted == '0' ? c < '0' || c > '9' : c != wanted) return false;
    }
    return true;
  }

  private static int number(String s, int from, int to) {
    int value = 0;
    for (int i = from; i < to; i++) value = value * 10 + s.charAt(i) - '0';
    return value;
  }
}
