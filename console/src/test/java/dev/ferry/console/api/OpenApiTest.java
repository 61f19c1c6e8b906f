package dev.ferry.console.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.console.Routes;
import dev.ferry.console.index.Summary;
import dev.ferry.console.index.TargetLag;
import dev.ferry.json.Json;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Mode;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.stage.StageContext;
import io.javalin.Javalin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the published description to the code. The system tests do so for the parameters. */
class OpenApiTest {
  private static JsonNode document;

  @BeforeAll
  static void read() throws IOException {
    try (InputStream in = Routes.class.getResourceAsStream("web/api/openapi.json")) {
      document = Json.MAPPER.readTree(in);
    }
  }

  @Test
  void describesEveryRouteAndNoOther(@TempDir Path state) {
    StageContext context = new StageContext(null, null, null, null, 1, state, "", null);
    List<String> served = new ArrayList<>();
    Javalin.create(server -> {
      server.events.handlerAdded(route ->
          served.add(route.getHttpMethod() + " " + route.getPath().replace("<run>", "{run}")));
      new RunRoutes(null, null).addTo(server);
      new FeedRoutes(null, null, null).addTo(server);
      new UploadRoutes(context, null, null).addTo(server);
    });

    List<String> described = new ArrayList<>();
    for (var path : document.get("paths").properties()) {
      path.getValue()
          .fieldNames()
          .forEachRemaining(
              method -> described.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }
    assertThat(described).containsExactlyInAnyOrderElementsOf(served);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Report.class,
        Part.class,
        Part.Declared.class,
        Count.class,
        Diagnostic.class,
        OffsetRange.class,
        Summary.class,
        FeedView.class,
        FeedView.Point.class,
        TargetLag.class
      })
  void describesEveryKey(Class<?> type) {
    var written = Json.MAPPER.getSerializationConfig().introspect(Json.MAPPER.constructType(type));

    assertThat(schemaOf(type).get("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(
            written.findProperties().stream().map(key -> key.getName()).toList());
  }

  @ParameterizedTest
  @ValueSource(classes = {Status.class, Code.class, Mode.class})
  void listsEveryConstant(Class<?> type) {
    assertThat(schemaOf(type).get("enum"))
        .isEqualTo(Json.MAPPER.valueToTree(type.getEnumConstants()));
  }

  private static JsonNode schemaOf(Class<?> type) {
    return document.at("/components/schemas/" + type.getSimpleName());
  }
}
