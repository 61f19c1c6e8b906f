package dev.ferry.feeds.expression;

import dev.cel.checker.CelChecker;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.common.CelVarDecl;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.Program;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;

/**
 * CEL as Ferry sets it up. Nothing in it reads a clock, and nothing can feed a result back into
 * itself (as the {@code map} macro could), so the cost of an expression is bounded.
 */
final class Dialect {
  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enablePrattParser(true)
          .enableReservedIds(false)
          .enableHeterogeneousNumericComparisons(true)
          .maxExpressionCodePointSize(10_000)
          .maxParseRecursionDepth(100)
          .comprehensionMaxIterations(10_000)
          .build();
  private static final CelStringExtensions STRINGS =
      CelExtensions.strings(
          Function.CHAR_AT,
          Function.INDEX_OF,
          Function.LAST_INDEX_OF,
          Function.LOWER_ASCII,
          Function.UPPER_ASCII,
          Function.SPLIT,
          Function.SUBSTRING,
          Function.TRIM);
  private static final List<Overload> OVERLOADS =
      Stream.concat(NumberFunctions.all().stream(), RowFunctions.all().stream()).toList();
  private static final CelParser PARSER =
      CelParserFactory.standardCelParserBuilder()
          .setOptions(OPTIONS)
          .setStandardMacros(
              CelStandardMacro.ALL,
              CelStandardMacro.EXISTS,
              CelStandardMacro.EXISTS_ONE,
              CelStandardMacro.FILTER)
          .build();
  private static final CelRuntime RUNTIME =
      CelRuntimeFactory.plannerRuntimeBuilder()
          .setOptions(OPTIONS)
          .addLibraries(STRINGS)
          .addFunctionBindings(OVERLOADS.stream().map(Overload::binding).toList())
          .build();

  private Dialect() {}

  static CelAbstractSyntaxTree parse(String source) {
    // Literals are compared with cells, whose accents are composed.
    return treeOf(PARSER.parse(Normalizer.normalize(source, Normalizer.Form.NFC)));
  }

  static CelAbstractSyntaxTree check(CelAbstractSyntaxTree parsed, List<CelVarDecl> variables) {
    CelChecker checker =
        CelCompilerFactory.standardCelCheckerBuilder()
            .setOptions(OPTIONS)
            .addLibraries(STRINGS)
            .addFunctionDeclarations(OVERLOADS.stream().map(Overload::declaration).toList())
            .addVarDeclarations(variables)
            .build();
    return treeOf(checker.check(parsed));
  }

  static Program plan(CelAbstractSyntaxTree checked) throws CelEvaluationException {
    return RUNTIME.createProgram(checked);
  }

  /** Such a failure is how a null shows where a value is needed. */
  static boolean isAboutAnOperandsType(CelEvaluationException failure) {
    return failure.getErrorCode() == CelErrorCode.OVERLOAD_NOT_FOUND
        || describe(failure).startsWith("Expected boolean value");
  }

  /** CEL's own words, without its position and its internal names. */
  static String describe(CelEvaluationException failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String subject =
        failure.getErrorCode() == CelErrorCode.ATTRIBUTE_NOT_FOUND ? "no such key: " : "";
    return subject
        + String.valueOf(cause.getMessage()).replaceFirst("^evaluation error[^ ]*( at \\S+)? ", "");
  }

  private static CelAbstractSyntaxTree treeOf(CelValidationResult result) {
    try {
      return result.getAst();
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().getFirst();
      String message =
          issue
              .getMessage()
              .replaceFirst("(?s) \\((candidates|in container).*", "")
              .replace("google.protobuf.Timestamp", "timestamp")
              .replace("google.protobuf.Duration", "duration")
              .replaceAll("'_(\\W+)_'", "'$1'");
      int column = issue.getSourceLocation().getColumn();
      throw new IllegalArgumentException(
          withAdvice(message + (column < 0 ? "" : " at character " + (column + 1))), e);
    }
  }

  static String withAdvice(String message) {
    return message + adviceOn(message);
  }

  private static String adviceOn(String message) {
    if (message.contains("'has'")) {
      return "; write x != null";
    }
    if (message.contains("timestamp") && message.contains("string")) {
      return "; write a date as date('2026-02-11')";
    }
    return message.contains("'now'")
        ? "; a rule cannot read the clock, or a replay could end differently"
        : "";
  }
}
