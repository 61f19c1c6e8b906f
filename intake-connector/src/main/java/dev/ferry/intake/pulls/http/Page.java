package dev.ferry.intake.pulls.http;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.Paging;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.intake.readers.JsonRecords;
import dev.ferry.wire.RawChunker;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One answer of an API, known to be whole JSON with an array of records in it. */
final class Page {
  private final URI url;
  private final boolean partial;
  private final HttpHeaders headers;
  private final byte[] body;
  private final String recordsPointer;
  private final List<String> pointers = new ArrayList<>();
  private final Map<String, Found> found = new HashMap<>();
  private int recordsStart;
  private int recordsLength = -1;
  private int count;

  private record Found(JsonToken token, String text) {}

  private Page(HttpSource source, URI url, int status, HttpHeaders headers, byte[] body) {
    this.url = url;
    partial = status == 206;
    this.headers = headers;
    this.body = body;
    recordsPointer = source.records();
    pointers.add(recordsPointer);
    if (source.total() != null) {
      pointers.add(source.total());
    }
    if (source.paging() instanceof Paging.NextLink link) {
      pointers.add(link.place());
    } else if (source.paging() instanceof Paging.Token token) {
      pointers.add(token.place());
    }
  }

  /**
   * Finds the records and the values that the source names.
   *
   * @throws IOException if the body is not one whole JSON value, as when it was cut short
   */
  static Page scan(HttpSource source, URI url, int status, HttpHeaders headers, byte[] body)
      throws IOException, SourceFault {
    Page page = new Page(source, url, status, headers, body);
    try (JsonParser json = JsonRecords.FACTORY.createParser(body)) {
      if (json.nextToken() == null) {
        throw new EOFException();
      }
      if (json.currentTokenLocation().getByteOffset() < 0) {
        throw new SourceFault("is not in UTF-8");
      }
      page.visit(json, JsonPointer.empty());
      if (json.nextToken() != null) {
        throw new SourceFault("has more than one JSON value");
      }
    }
    if (page.recordsLength < 0) {
      throw new SourceFault(
          source.records().isEmpty()
              ? "is not an array of records; set `records` to say where they are"
              : "has no array at " + source.records() + "; check `records`");
    }
    return page;
  }

  private void visit(JsonParser json, JsonPointer here) throws IOException {
    String path = here.toString();
    JsonToken token = json.currentToken();
    if (token == JsonToken.START_ARRAY && path.equals(recordsPointer)) {
      recordsStart = (int) json.currentTokenLocation().getByteOffset();
      for (count = 0; json.nextToken() != JsonToken.END_ARRAY; count++) {
        json.skipChildren();
      }
      recordsLength = (int) json.currentLocation().getByteOffset() - recordsStart;
      return;
    }
    if (pointers.contains(path)) {
      found.put(path, new Found(token, json.getText()));
    }
    if (!token.isStructStart() || pointers.stream().noneMatch(p -> p.startsWith(path + "/"))) {
      json.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        visit(json, here.appendProperty(key));
      }
    } else {
      for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
        visit(json, here.appendIndex(i));
      }
    }
  }

  /** Where the page came from in the end, which its relative links refer to. */
  URI url() {
    return url;
  }

  /** Whether the answer was 206 Partial Content. */
  boolean isPartial() {
    return partial;
  }

  SignsOfMore signsOfMore() {
    return SignsOfMore.in(body, recordsPointer);
  }

  int count() {
    return count;
  }

  /** A hash of the records alone, since the rest may hold the time or a request ID. */
  long fingerprint() {
    return Hashing.xxh3_64().hashBytesToLong(body, recordsStart, recordsLength);
  }

  /** Whether there is anything at this {@linkplain Paging place}, if only a null. */
  boolean has(String place) {
    return place.startsWith("/") ? found.containsKey(place) : headers.firstValue(place).isPresent();
  }

  /** The text or number at this place; null for nothing, {@code null}, {@code false} and "". */
  @Nullable String valueAt(String place) throws SourceFault {
    if (!place.startsWith("/")) {
      return headers.firstValue(place).filter(text -> !text.isEmpty()).orElse(null);
    }
    Found value = found.get(place);
    if (value == null) {
      return null;
    }
    return switch (value.token()) {
      case VALUE_NULL, VALUE_FALSE -> null;
      case VALUE_STRING, VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          value.text().isEmpty() ? null : value.text();
      default -> throw new SourceFault("has neither a text nor a number at " + place);
    };
  }

  @Nullable String linkToNext() {
    return LinkHeader.next(String.join(",", headers.allValues("Link")));
  }

  /** Writes each record as a row, at the positions after {@code before}. */
  void writeRecords(RawChunker rows, long before) throws SourceFault {
    JsonRecords records = new JsonRecords(rows);
    try (JsonParser json = JsonRecords.FACTORY.createParser(body, recordsStart, recordsLength)) {
      json.nextToken();
      for (long position = before + 1; json.nextToken() != JsonToken.END_ARRAY; position++) {
        rows.beginRow(position, position, 0);
        records.writeCells(json);
        rows.endRow();
      }
    } catch (JsonProcessingException e) {
      throw new SourceFault("cannot be read: " + JsonRecords.describe(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
