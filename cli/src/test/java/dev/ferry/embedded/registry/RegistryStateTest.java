package dev.ferry.embedded.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ferry.embedded.registry.Refusal.Reason;
import dev.ferry.json.Json;
import dev.ferry.registry.StoredSchemas;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryStateTest {
  private static final Schema INT = Schema.create(Schema.Type.INT);
  private static final Schema LONG = Schema.create(Schema.Type.LONG);

  private final RegistryState state = new RegistryState();

  @Test
  void givesASchemaOneIdUnderAllSubjects() {
    assertThat(
            List.of(
                register("a", INT), register("a", LONG), register("b", LONG), register("a", INT)))
        .extracting(SubjectVersion::version, SubjectVersion::id)
        .containsExactly(tuple(1, 1), tuple(2, 2), tuple(1, 2), tuple(1, 1));
    assertThat(state.revision()).isEqualTo(3);
  }

  @Test
  void tellsSchemasApartByScaleButNotByTheOrderOfKeys() {
    String decimal = "{\"type\": \"bytes\", \"logicalType\": \"decimal\", ";

    assertThat(
            Stream.of(
                    "\"precision\": 9, \"scale\": 2",
                    "\"scale\": 2, \"precision\": 9",
                    "\"precision\": 9, \"scale\": 4")
                .map(rest -> register("a", StoredSchemas.parse(decimal + rest + "}")).id()))
        .containsExactly(1, 1, 2);
  }

  @Test
  void appliesOnlyTheFirstOfTwoChangesDecidedAtOnce() {
    Change first = state.register("a", INT).change();
    Change second = state.register("b", LONG).change();

    assertThat(state.apply(0, first)).isTrue();
    assertThat(state.apply(0, second)).isFalse();

    assertThat(state.schema(1)).contains("\"int\"");
    assertThat(register("b", LONG).id()).isEqualTo(2);
  }

  @Test
  void noticesALogWhoseStartIsGone() {
    assertRefused(() -> state.apply(4, new Change.LevelSet("a", null)), Reason.STORE_FAILED);
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, string int, true",
    "BACKWARD, int long, true",
    "BACKWARD, long int, false",
    "BACKWARD, string int long, true",
    "BACKWARD_TRANSITIVE, string int long, false",
    "FORWARD, long int, true",
    "FORWARD, int long, false",
    "FORWARD, string long int, true",
    "FORWARD_TRANSITIVE, string long int, false",
    "FULL, int long, false",
    "FULL, long int, false",
    "FULL, int string bytes, true",
    "FULL_TRANSITIVE, int string bytes, false"
  })
  void judgesTheLastSchemaByTheSubjectsLevel(
      Compatibility level, String types, boolean compatible) {
    List<Schema> schemas =
        Stream.of(types.split(" ")).map(type -> StoredSchemas.parse('"' + type + '"')).toList();
    state.apply(0, new Change.LevelSet(RegistryState.ALL_SUBJECTS, Compatibility.NONE));
    schemas.subList(0, schemas.size() - 1).forEach(schema -> register("a", schema));
    state.apply(state.revision(), new Change.LevelSet("a", level));

    assertThat(state.objections("a", schemas.getLast()).isEmpty()).isEqualTo(compatible);
  }

  @Test
  void deletesInTwoStepsAndStillResolvesTheId() {
    register("a", LONG);
    assertRefused(() -> register("a", INT), Reason.INCOMPATIBLE);
    assertRefused(() -> state.subject("a").deleteAll(true), Reason.SUBJECT_NOT_YET_DELETED);

    assertThat(carryOut(state.subject("a").deleteAll(false))).containsExactly(1);
    assertRefused(() -> state.subject("a").deleteAll(false), Reason.SUBJECT_ALREADY_DELETED);
    assertRefused(() -> state.subject("a").version("latest", false), Reason.NO_SUCH_SUBJECT);
    assertThat(register("a", INT).version()).isEqualTo(2);

    assertRefused(
        () -> state.subject("a").deleteVersion("1", false), Reason.VERSION_ALREADY_DELETED);
    assertRefused(
        () -> state.subject("a").deleteVersion("2", true), Reason.VERSION_NOT_YET_DELETED);
    carryOut(state.subject("a").deleteVersion("1", true));

    assertThat(state.subject("a").numbers(true)).containsExactly(2);
    assertThat(state.schema(1)).contains("\"long\"");
  }

  private SubjectVersion register(String subject, Schema schema) {
    return carryOut(state.register(subject, schema));
  }

  /** By way of JSON, as every change travels. */
  private <T> T carryOut(Decision<T> decision) {
    if (decision.change() != null) {
      state.apply(state.revision(), Json.read(Json.write(decision.change()), Change.class));
    }
    return decision.answer();
  }

  private static void assertRefused(ThrowingCallable request, Reason reason) {
    assertThatThrownBy(request)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
  }
}
