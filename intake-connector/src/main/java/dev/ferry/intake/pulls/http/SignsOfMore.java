package dev.ferry.intake.pulls.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.intake.readers.JsonRecords;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the usual paging keys around a page's records say of further pages. */
final class SignsOfMore {
  // All of these match a key in lower case and without its punctuation.
  private static final Pattern FLAG =
      Pattern.compile("(has)?more(pages|results|records|items)?|hasnext(page)?");
  private static final Pattern NEXT =
      Pattern.compile(
          "(odata)?next(page|records)?(url|uri|href|link|token|cursor|offset)?|continuationtoken");
  private static final Pattern INSIDE_NEXT =
      Pattern.compile("url|uri|href|link|token|cursor|after|offset");
  private static final Pattern ABOUT_PAGING =
      Pattern.compile("(response)?meta(data)?|links|paging|pagination|pages?|(page)?info|cursors?");

  /** Ways to say that nothing is next. */
  private static final Set<String> NONE = Set.of("", "0", "-1", "null", "false");

  private final String recordsPointer;
  private @Nullable String trueFlag;
  private boolean falseFlag;
  private @Nullable String next;

  private SignsOfMore(String recordsPointer) {
    this.recordsPointer = recordsPointer;
  }

  /** The body is known to be whole JSON. */
  static SignsOfMore in(byte[] body, String recordsPointer) {
    SignsOfMore signs = new SignsOfMore(recordsPointer);
    try (JsonParser json = JsonRecords.FACTORY.createParser(body)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        signs.visitObject(json, JsonPointer.empty(), NEXT);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return signs;
  }

  /**
   * Where the page says that there is more, if it does. Some APIs give a next cursor even on their
   * last page, to resume from later, so a flag or a total counts for more than that.
   */
  @Nullable String place(boolean totalMet) {
    return trueFlag != null || falseFlag || totalMet ? trueFlag : next;
  }

  private void visitObject(JsonParser json, JsonPointer object, Pattern nextKeys)
      throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      JsonPointer here = object.appendProperty(key);
      String word = key.replaceAll("[_@.-]", "").toLowerCase(Locale.ROOT);
      if (token == JsonToken.START_OBJECT && NEXT.matcher(word).matches()) {
        visitObject(json, here, INSIDE_NEXT);
      } else if (token == JsonToken.START_OBJECT
          && (ABOUT_PAGING.matcher(word).matches() || recordsPointer.startsWith(here + "/"))) {
        visitObject(json, here, NEXT);
      } else if (token.isStructStart()) {
        json.skipChildren();
      } else if (FLAG.matcher(word).matches()) {
        if (json.getText().equals("true")) {
          trueFlag = here.toString();
        }
        falseFlag |= json.getText().equals("false");
      } else if (nextKeys.matcher(word).matches() && !NONE.contains(json.getText())) {
        next = here.toString();
      }
    }
  }
}
