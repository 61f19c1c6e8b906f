package dev.ferry.feeds.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets the branches of {@code c ? a : b} be null or numbers of different kinds. CEL wants both of
 * one type, but people write {@code rebate == null ? 0 : rebate}.
 */
final class Branches {
  private static final String UNTYPED = "dyn";

  private Branches() {}

  /**
   * Wraps each branch in a conversion to the type that suits both.
   *
   * @param conditionals each before those inside it
   * @param freeId the least ID from which on no node has one
   * @param checker checks the whole tree as it is then
   */
  static void reconcile(
      List<CelMutableCall> conditionals, long freeId, Supplier<CelAbstractSyntaxTree> checker) {
    for (CelMutableCall conditional : conditionals) {
      for (int i = 1; i <= 2; i++) {
        conditional.setArg(
            i,
            CelMutableExpr.ofCall(
                freeId++, CelMutableCall.create(UNTYPED, conditional.args().get(i))));
      }
    }
    for (int i = conditionals.size() - 1; i >= 0; i--) {
      convert(conditionals.get(i), checker.get());
    }
  }

  private static void convert(CelMutableCall conditional, CelAbstractSyntaxTree typed) {
    List<CelMutableExpr> branches = List.of(unwrapped(conditional, 1), unwrapped(conditional, 2));
    List<ValueKind> kinds =
        branches.stream().map(branch -> ValueKind.of(typed.getTypeOrThrow(branch.id()))).toList();
    if (kinds.contains(ValueKind.ANY)) {
      return;
    }
    ValueKind widest = Collections.max(kinds);
    for (int i = 0; i < 2; i++) {
      if (ValueKind.NUMBERS.containsAll(kinds) && kinds.get(i) != widest) {
        conditional.args().get(i + 1).call().setFunction(widest.toString());
      } else {
        conditional.setArg(i + 1, branches.get(i));
      }
    }
  }

  private static CelMutableExpr unwrapped(CelMutableCall conditional, int branch) {
    return conditional.args().get(branch).call().args().getFirst();
  }
}
