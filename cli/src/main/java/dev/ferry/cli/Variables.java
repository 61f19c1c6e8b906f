package dev.ferry.cli;

import dev.ferry.cli.pipeline.PipelineOptions;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Gives options their defaults from {@code FERRY_…} variables. An option that says what a single
 * run is or may do has none, since a forgotten variable would change every later run.
 */
record Variables(Map<String, String> environment) implements IDefaultValueProvider {
  private static final Set<Class<?>> ALL_OPTIONS_OF =
      Set.of(PipelineOptions.class, ServeCommand.class);
  private static final Set<String> OTHER_OPTIONS = Set.of("--json", "--timeout");

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || !hasVariable(option)) {
      return null;
    }
    String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    String value = environment.get("FERRY_" + name);
    return value == null || value.isEmpty() ? null : value;
  }

  private static boolean hasVariable(OptionSpec option) {
    return OTHER_OPTIONS.contains(option.longestName())
        || (option.userObject() instanceof Field field
            && ALL_OPTIONS_OF.contains(field.getDeclaringClass()));
  }
}
