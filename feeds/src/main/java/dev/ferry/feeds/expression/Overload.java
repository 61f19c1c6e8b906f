package dev.ferry.feeds.expression;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One signature of a function that Ferry adds to CEL, for the checker and for the runtime. */
record Overload(
    String function,
    boolean method,
    List<ValueKind> parameters,
    ValueKind result,
    Function<Object[], Object> body) {

  static Overload of(
      String function, ValueKind parameter, ValueKind result, UnaryOperator<Object> body) {
    return new Overload(function, false, List.of(parameter), result, args -> body.apply(args[0]));
  }

  static Overload of(
      String function,
      ValueKind left,
      ValueKind right,
      ValueKind result,
      BinaryOperator<Object> body) {
    return new Overload(
        function, false, List.of(left, right), result, args -> body.apply(args[0], args[1]));
  }

  /** The same, called on its first parameter. */
  Overload asMethod() {
    return new Overload(function, true, parameters, result, body);
  }

  CelFunctionDecl declaration() {
    List<CelType> types = parameters.stream().map(kind -> kind.type).toList();
    return CelFunctionDecl.newFunctionDeclaration(
        function,
        method
            ? CelOverloadDecl.newMemberOverload(id(), result.type, types)
            : CelOverloadDecl.newGlobalOverload(id(), result.type, types));
  }

  // Bodies are pure functions, which Error Prone cannot see.
  @SuppressWarnings("Immutable")
  CelFunctionBinding binding() {
    List<Class<?>> classes = parameters.stream().<Class<?>>map(kind -> kind.runtimeClass).toList();
    return CelFunctionBinding.from(id(), classes, body::apply);
  }

  private String id() {
    return "ferry " + function + (method ? " on " : " of ") + parameters;
  }
}
