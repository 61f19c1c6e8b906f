package dev.ferry.feeds.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelMutableSource;
import dev.cel.common.CelVarDecl;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.navigation.TraversalOrder;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.runtime.CelEvaluationException;
import dev.ferry.feeds.AvroNames;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds an expression to a table's fields, and finds the mistakes that show without a row. */
final class Compilation {
  private static final String CONDITIONAL = "_?_:_";
  private static final Set<String> CONVERSIONS =
      Set.of("date", "time", "timestamp", "duration", "decimal");

  private final List<Field> fields;
  private final CelMutableAst tree;
  private final List<CelMutableExpr> nodes;
  private final Map<String, Integer> variables = new HashMap<>();
  private final CelAbstractSyntaxTree checked;

  /** Throws IllegalArgumentException, with a message for the user, at the first mistake. */
  Compilation(String source, List<Field> fields) {
    this.fields = fields;
    tree = CelMutableAst.fromCelAst(Dialect.parse(source));
    nodes =
        CelNavigableMutableAst.fromAst(tree)
            .getRoot()
            .allNodes(TraversalOrder.PRE_ORDER)
            .map(CelNavigableMutableExpr::expr)
            .toList();
    bindFields();
    for (CelMutableCall call : calls()) {
      call.setFunction(RowFunctions.REPLACEMENTS.getOrDefault(call.function(), call.function()));
    }
    Branches.reconcile(
        calls().stream().filter(call -> call.function().equals(CONDITIONAL)).toList(),
        nodes.stream().mapToLong(CelMutableExpr::id).max().orElseThrow() + 1,
        this::check);
    checked = check();
    calls().forEach(this::verifyComparison);
    nodes.forEach(Compilation::verifyLiteralArgument);
  }

  CelAbstractSyntaxTree checked() {
    return checked;
  }

  /** The index of the field behind each variable. */
  Map<String, Integer> variables() {
    return variables;
  }

  private void bindFields() {
    List<String> names = fields.stream().map(field -> AvroNames.of(field.name())).toList();
    Set<String> locals = new HashSet<>();
    for (CelMutableExpr loop : nodesOf(Kind.COMPREHENSION)) {
      if (names.contains(loop.comprehension().iterVar())) {
        throw new IllegalArgumentException(
            "the variable " + loop.comprehension().iterVar() + " hides a field");
      }
      locals.add(loop.comprehension().iterVar());
      locals.add(loop.comprehension().accuVar());
    }
    for (CelMutableExpr node : nodesOf(Kind.IDENT)) {
      String name = node.ident().name();
      if (names.contains(name)) {
        // Renamed, as a field may well be called type, list or string, which CEL has taken.
        node.ident().setName("$" + name);
        variables.put("$" + name, names.indexOf(name));
      } else if (!locals.contains(name)) {
        throw new IllegalArgumentException(
            "there is no field \"" + name + "\"; " + Suggestions.nearest(name, names));
      }
    }
  }

  private CelAbstractSyntaxTree check() {
    List<CelVarDecl> declarations = new ArrayList<>();
    variables.forEach((name, field) ->
        declarations.add(
            CelVarDecl.newVarDeclaration(name, ValueKind.of(fields.get(field).type()).type)));
    return Dialect.check(tree.toParsedAst(/* retainSourcePositions= */ true), declarations);
  }

  private void verifyComparison(CelMutableCall call) {
    if (!Set.of(RowFunctions.EQUALS, RowFunctions.NOT_EQUALS, RowFunctions.IN)
        .contains(call.function())) {
      return;
    }
    ValueKind left = ValueKind.of(checked.getTypeOrThrow(call.args().getFirst().id()));
    CelType other = checked.getTypeOrThrow(call.args().get(1).id());
    ValueKind right =
        ValueKind.of(call.function().equals(RowFunctions.IN) ? itemTypeOf(other) : other);
    if (!left.goesWith(right)) {
      throw new IllegalArgumentException(
          Dialect.withAdvice(left + " and " + right + " are never equal"));
    }
  }

  private static CelType itemTypeOf(CelType container) {
    return switch (container) {
      case ListType list -> list.elemType();
      case MapType map -> map.keyType();
      default ->
          throw new IllegalArgumentException(
              "in needs a list on its right; for text, use contains()");
    };
  }

  private static void verifyLiteralArgument(CelMutableExpr node) {
    if (node.getKind() != Kind.CALL || node.call().args().isEmpty()) {
      return;
    }
    CelMutableCall call = node.call();
    CelMutableExpr last = call.args().getLast();
    boolean literal =
        last.getKind() == Kind.CONSTANT
            && last.constant().getKind() == CelConstant.Kind.STRING_VALUE;
    if (call.function().equals(RowFunctions.MATCHES)) {
      if (!literal) {
        throw new IllegalArgumentException("matches() takes a pattern in quotes");
      }
      RowFunctions.searchFor(last.constant().stringValue());
    } else if (literal && CONVERSIONS.contains(call.function())) {
      try {
        CelAbstractSyntaxTree alone =
            CelMutableAst.of(node, CelMutableSource.newInstance()).toParsedAst();
        Dialect.plan(Dialect.check(alone, List.of())).eval();
      } catch (CelEvaluationException e) {
        throw new IllegalArgumentException(
            "'"
                + last.constant().stringValue()
                + "' is not a "
                + call.function()
                + ": "
                + Dialect.describe(e),
            e);
      }
    }
  }

  private List<CelMutableCall> calls() {
    return nodesOf(Kind.CALL).stream().map(CelMutableExpr::call).toList();
  }

  private List<CelMutableExpr> nodesOf(Kind kind) {
    return nodes.stream().filter(node -> node.getKind() == kind).toList();
  }
}
