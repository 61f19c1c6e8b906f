package dev.ferry.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.loading.FeedLoader;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.NotEmpty;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputSchemasTest {

  @ParameterizedTest
  @CsvSource({
    "order_id, order_id",
    "__x, __x",
    "Unit Price (€), Unit_Price_u20AC",
    "Größe, Grosse",
    "1st, _1st",
    "VAT %, VAT_pct",
    "ISO3166-1-Alpha-2, ISO3166_1_Alpha_2",
    "價格, u50F9u683C",
    "й, u0439",
    "?, u003F"
  })
  void derivesAnAvroName(String name, String avroName) {
    assertThat(AvroNames.of(name)).isEqualTo(avroName);
  }

  @Property(seed = "1")
  void anyTextGivesAStrictName(@ForAll @NotEmpty String name) {
    assertThat(NameValidator.STRICT_VALIDATOR.validate(AvroNames.of(name)).isOK()).isTrue();
  }

  @Test
  void describesThePublishedRow() {
    Feed feed =
        FeedLoader.parse(
            """
            name: 24-hours
            fields:
              - {name: id, type: year}
              - {name: price, type: decimal, precision: 12, scale: 2}
              - {name: secret}
            primaryKey: id
            transform: {rename: {price: net price}, drop: secret}
            """,
            "feed.yaml");
    Schema expected =
        new Schema.Parser(NameValidator.STRICT_VALIDATOR)
            .parse(
                """
                {"type": "record", "name": "ferry._24_hours.Row", "fields": [
                  {"name": "id", "type": "int", "ferry.name": "id", "ferry.type": "year"},
                  {"name": "net_price", "default": null,
                   "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}],
                   "ferry.name": "net price", "ferry.type": "decimal"}]}
                """);

    assertThat(OutputSchemas.of(feed, feed.table(""))).isEqualTo(expected);
  }
}
