package peers;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Random;

/** N SEED out.csv: writes N valid orders; the same arguments give the same bytes. */
public final class Generate {
  private static final String[] WORDS =
      ("steel cotton wireless compact oak blue red large small pack lamp chair cable "
              + "bottle jacket kettle notebook charger shelf towel premium outdoor kitchen travel")
          .split(" ");
  private static final String[] ACCENTED = {
    "café", "crème brûlée", "jalapeño", "größe", "señor", "façade"
  };
  private static final String[] NAMES =
      "ana ben chloe david emma farid grace hugo ines jonas kim leo".split(" ");
  private static final String[] DOMAINS = {"example.com", "example.org", "example.net"};

  public static void main(String[] args) throws IOException {
    int rows = Integer.parseInt(args[0]);
    Random random = new Random(Long.parseLong(args[1]));
    int[] ids = new int[rows];
    for (int i = 0; i < rows; i++) {
      int j = random.nextInt(i + 1);
      ids[i] = ids[j];
      ids[j] = i + 1;
    }
    try (Writer out = Files.newBufferedWriter(Path.of(args[2]))) {
      out.write(Order.HEADER + "\n");
      for (int id : ids) out.write(row(id, random) + "\n");
    }
  }

  private static String row(int id, Random random) {
    int customer = 1 + random.nextInt(1_000_000);
    int cents = 1 + random.nextInt(99_999);
    LocalDate date = LocalDate.of(2024, 1, 1).plusDays(random.nextInt(730));
    return String.join(
        ",",
        "ORD-" + pad(id, 9),
        String.valueOf(customer),
        ""
            + letter(random)
            + letter(random)
            + letter(random)
            + "-"
            + pad(random.nextInt(100_000), 5),
        description(random),
        String.valueOf(1 + random.nextInt(100)),
        cents / 100 + "." + pad(cents % 100, 2),
        pick(Order.CURRENCIES.toArray(String[]::new), random),
        pick(Order.STATUSES.toArray(String[]::new), random),
        date.toString(),
        Instant.ofEpochSecond(date.toEpochDay() * 86_400 + random.nextInt(30 * 86_400)).toString(),
        random.nextInt(10) == 0 ? "" : pick(NAMES, random) + customer + "@" + pick(DOMAINS, random),
        String.valueOf(random.nextInt(10) == 0));
  }

  private static String description(Random random) {
    StringBuilder text = new StringBuilder(pick(WORDS, random));
    for (int i = 1 + random.nextInt(4); i > 0; i--) text.append(' ').append(pick(WORDS, random));
    return switch (random.nextInt(20)) {
      case 0, 1 -> "\"" + text + ", " + pick(WORDS, random) + "\"";
      case 2, 3 -> "\"" + text + ", " + pick(ACCENTED, random) + "\"";
      case 4 -> "\"" + text + " 12\"\"\"";
      case 5 -> " " + text + "  ";
      default -> text.toString();
    };
  }

  private static String pick(String[] values, Random random) {
    return values[random.nextInt(values.length)];
  }

  private static char letter(Random random) {
    return (char) ('A' + random.nextInt(26));
  }

  private static String pad(int value, int width) {
    String digits = String.valueOf(value);
    return "0".repeat(width - digits.length()) + digits;
  }
}
