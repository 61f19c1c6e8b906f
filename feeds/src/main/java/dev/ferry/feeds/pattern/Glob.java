package dev.ferry.feeds.pattern;

/** File name patterns: {@code *}, {@code **}, {@code ?}, {@code [a-z]} and {@code {a,b}}. */
public final class Glob {
  private Glob() {}

  /**
   * The pattern that matches the same names, in any case.
   *
   * @throws IllegalArgumentException if a bracket or brace is not closed
   */
  public static TextPattern compile(String glob) {
    StringBuilder pattern = new StringBuilder("(?is)");
    int braces = 0;
    int at = 0;
    while (at < glob.length()) {
      String token = tokenAt(glob, at);
      at += token.length();
      braces += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
      pattern.append(
          switch (token) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "}" -> ")";
            case "," -> braces > 0 ? "|" : ",";
            default ->
                token.startsWith("[")
                    ? token.replace("[!", "[^")
                    : "\\x{%x}".formatted(token.codePointAt(0));
          });
    }
    return TextPattern.compile(pattern.toString());
  }

  private static String tokenAt(String glob, int at) {
    if (glob.startsWith("**", at)) {
      return glob.startsWith("**/", at) ? "**/" : "**";
    }
    int close = glob.charAt(at) == '[' ? glob.indexOf(']', at) : -1;
    return glob.substring(at, close > 0 ? close + 1 : glob.offsetByCodePoints(at, 1));
  }
}
