package dev.ferry.feeds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves {@code ${env:NAME}} where a text is used, and keeps the values out of messages. */
public final class Environment {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{env:([A-Za-z_][A-Za-z0-9_]*)}");

  private final Map<String, String> variables;
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  public Environment(Map<String, String> variables) {
    this.variables = variables;
  }

  public static Environment ofProcess() {
    return new Environment(System.getenv());
  }

  public static boolean isReferredToIn(String text) {
    return REFERENCE.matcher(text).find();
  }

  /**
   * The text with each reference replaced by its value.
   *
   * @throws FeedException if a variable is not set
   */
  public String resolve(String text) {
    return REFERENCE.matcher(text).replaceAll(m -> Matcher.quoteReplacement(valueOf(m.group(1))));
  }

  /** The message with each value that was ever resolved turned back into its reference. */
  public String redact(String message) {
    List<String> longestFirst = new ArrayList<>(used);
    longestFirst.sort(Comparator.comparingInt(name -> -valueOf(name).length()));
    for (String name : longestFirst) {
      message = message.replace(valueOf(name), "${env:" + name + "}");
    }
    return message;
  }

  private String valueOf(String name) {
    String value = variables.get(name);
    if (value == null || value.isEmpty()) {
      throw new FeedException("the environment variable " + name + " is not set");
    }
    used.add(name);
    return value;
  }
}
