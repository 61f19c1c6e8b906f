package dev.ferry.feeds;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query as JDBC takes it.
 *
 * @param placeholders how many {@code ?} stand for the cursor
 */
public record SqlQuery(String sql, int placeholders) {
  private static final String QUOTED_OR_COMMENT =
      "'[^']*+'|\"[^\"]*+\"|--[^\n]*+|/\\*.*?\\*/|\\$(?<tag>\\w*+)\\$.*?\\$\\k<tag>\\$";

  /** Turns each {@code :param} outside quotes and comments into {@code ?}. */
  public static SqlQuery of(String text, @Nullable String param) {
    if (param == null) {
      return new SqlQuery(text, 0);
    }
    String placeholder = "(?<!:):" + Pattern.quote(param) + "(?!\\w)";
    Matcher token =
        Pattern.compile(QUOTED_OR_COMMENT + "|(?<param>" + placeholder + ")", Pattern.DOTALL)
            .matcher(text);
    StringBuilder sql = new StringBuilder();
    int placeholders = 0;
    while (token.find()) {
      if (token.group("param") != null) {
        token.appendReplacement(sql, "?");
        placeholders++;
      }
    }
    return new SqlQuery(token.appendTail(sql).toString(), placeholders);
  }
}
