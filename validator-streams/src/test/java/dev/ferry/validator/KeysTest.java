package dev.ferry.validator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys are spread over more buckets as a run grows, which must not change what is found. */
class KeysTest {
  private static final String FEED =
      """
      name: shop
      tables:
        - {name: orders, fields: [{name: id}], primaryKey: id}
        - name: lines
          fields: [{name: order_id}]
          foreignKeys: [{fields: order_id, reference: {resource: orders, fields: id}}]
      """;
  private static final int CHUNK = 20;
  private static final String PADDING = "x".repeat(20_000);

  @ParameterizedTest
  @CsvSource({"10, 10", "200, 10", "10, 200", "1400, 200", "200, 1400"})
  void findsRepeatsAndOrphansWhateverTheSizeOfEachTable(int orders, int lines) {
    try (ValidatorRig rig = new ValidatorRig(FEED)) {
      // The last orders repeat the first and the middle one, and the last line refers to none.
      send(rig, "orders", orders, row -> row == orders ? orders / 2 : row == orders - 1 ? 1 : row);
      send(rig, "lines", lines, row -> row == lines ? 0 : 1 + row * 7 % (orders - 2));
      rig.manifest("run", Map.of("orders", orders, "lines", lines));

      assertThat(rig.report().diagnostics())
          .map(fault -> fault.part() + " " + fault.row() + " " + fault.code())
          .containsExactly(
              "lines " + lines + " foreignKey",
              "orders " + (orders - 1) + " primaryKey",
              "orders " + orders + " primaryKey");
    }
  }

  private static void send(ValidatorRig rig, String table, int rows, IntFunction<Integer> key) {
    for (int first = 1; first <= rows; first += CHUNK) {
      rig.rows(
          "run",
          table,
          first,
          IntStream.range(first, Math.min(first + CHUNK, rows + 1))
              .mapToObj(row -> List.<Object>of(key.apply(row) + PADDING))
              .toList());
    }
  }
}
