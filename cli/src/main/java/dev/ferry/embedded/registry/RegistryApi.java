package dev.ferry.embedded.registry;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static io.javalin.http.HandlerType.PUT;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.ferry.embedded.registry.Refusal.Reason;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Confluent's REST API: what each request makes of the registry's state. */
final class RegistryApi {
  private static final String SUBJECT = "/subjects/{subject}";
  private static final String VERSION = SUBJECT + "/versions/{version}";
  private static final String ID = "/schemas/ids/{id}";

  record Route(
      HandlerType method,
      String path,
      BiFunction<RegistryRequest, RegistryState, Decision<?>> decide) {}

  private record Verdict(@JsonProperty("is_compatible") boolean compatible, List<String> messages) {
    static Verdict of(List<String> objections) {
      return new Verdict(objections.isEmpty(), objections);
    }
  }

  private record Use(String subject, int version) {}

  private RegistryApi() {}

  /** The first that matches a request answers it. */
  static List<Route> routes() {
    return Stream.of(
            subjects(), schemas(), levels("/config"), levels("/config/{subject}"), others())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Route> subjects() {
    return List.of(
        get(
            "/subjects",
            (request, state) ->
                names(state.versions(request.withDeleted()).filter(request::wants))),
        get(
            SUBJECT + "/versions",
            (request, state) -> state.subject(request.subject()).numbers(request.withDeleted())),
        get(VERSION, RegistryApi::version),
        get(
            VERSION + "/schema",
            (request, state) -> new RawValue(version(request, state).schema())),
        query(POST, SUBJECT, RegistryApi::lookUp),
        query(POST, "/compatibility" + VERSION, RegistryApi::compareWithVersion),
        query(
            POST,
            "/compatibility" + SUBJECT + "/versions",
            (request, state) -> Verdict.of(state.objections(request.subject(), request.schema()))),
        new Route(
            POST,
            SUBJECT + "/versions",
            (request, state) -> state.register(request.subject(), request.schema())),
        new Route(
            DELETE,
            SUBJECT,
            (request, state) ->
                state.subject(request.subject()).deleteAll(request.flag("permanent"))),
        new Route(
            DELETE,
            VERSION,
            (request, state) ->
                state
                    .subject(request.subject())
                    .deleteVersion(request.version(), request.flag("permanent"))));
  }

  private static List<Route> schemas() {
    return List.of(
        get(
            "/schemas",
            (request, state) ->
                state.versions(request.withDeleted()).filter(request::wants).toList()),
        get("/schemas/types", (request, state) -> List.of("AVRO")),
        get(ID, (request, state) -> Map.of("schema", schema(request, state))),
        get(ID + "/schema", (request, state) -> new RawValue(schema(request, state))),
        get(ID + "/subjects", (request, state) -> names(uses(request, state))),
        get(
            ID + "/versions",
            (request, state) ->
                uses(request, state).map(use -> new Use(use.subject(), use.version())).toList()));
  }

  private static List<Route> levels(String path) {
    return List.of(
        get(path, RegistryApi::level),
        new Route(
            PUT,
            path,
            (request, state) ->
                new Decision<>(
                    Map.of("compatibility", request.level()),
                    new Change.LevelSet(request.subject(), request.level()))),
        new Route(
            DELETE,
            path,
            (request, state) ->
                new Decision<>(
                    level(request, state), new Change.LevelSet(request.subject(), null))));
  }

  private static List<Route> others() {
    return List.of(
        get("", (request, state) -> Map.of()),
        get("/contexts", (request, state) -> List.of(".")),
        get("/mode", (request, state) -> Map.of("mode", "READWRITE")),
        // Serializers first ask for /associations, and go on only if the answer is 404.
        get(
            "/*",
            (request, state) -> {
              throw Reason.NO_SUCH_ROUTE.because("this registry has no such resource");
            }));
  }

  private static SubjectVersion version(RegistryRequest request, RegistryState state) {
    return state.subject(request.subject()).version(request.version(), request.withDeleted());
  }

  private static SubjectVersion lookUp(RegistryRequest request, RegistryState state) {
    List<Integer> versions = state.subject(request.subject()).numbers(request.withDeleted());
    return state
        .find(request.subject(), request.schema(), request.withDeleted())
        .orElseThrow(() ->
            Reason.NO_SUCH_SCHEMA.because("none of the versions " + versions + " has this schema"));
  }

  private static String schema(RegistryRequest request, RegistryState state) {
    return state
        .schema(request.id())
        .orElseThrow(() -> Reason.NO_SUCH_SCHEMA.because("there is no schema " + request.id()));
  }

  private static Stream<SubjectVersion> uses(RegistryRequest request, RegistryState state) {
    String schema = schema(request, state);
    return state.versions(request.withDeleted()).filter(version -> version.schema().equals(schema));
  }

  private static List<String> names(Stream<SubjectVersion> versions) {
    return versions.map(SubjectVersion::subject).distinct().toList();
  }

  private static Verdict compareWithVersion(RegistryRequest request, RegistryState state) {
    Schema schema = request.schema();
    boolean isFirst =
        Subject.meansLatest(request.version())
            && state.subject(request.subject()).versions(false).isEmpty();
    return Verdict.of(
        state
            .level(request.subject())
            .objections(schema, isFirst ? List.of() : List.of(version(request, state))));
  }

  private static Map<String, Compatibility> level(RegistryRequest request, RegistryState state) {
    String subject = request.subject();
    if (!subject.equals(RegistryState.ALL_SUBJECTS)
        && state.ownLevel(subject).isEmpty()
        && !request.flag("defaultToGlobal")) {
      throw Reason.NO_SUBJECT_LEVEL.because(subject + " has no compatibility level of its own");
    }
    return Map.of("compatibilityLevel", state.level(subject));
  }

  private static Route get(String path, BiFunction<RegistryRequest, RegistryState, Object> answer) {
    return query(GET, path, answer);
  }

  private static Route query(
      HandlerType method, String path, BiFunction<RegistryRequest, RegistryState, Object> answer) {
    return new Route(method, path, answer.andThen(body -> new Decision<>(body, null)));
  }
}
