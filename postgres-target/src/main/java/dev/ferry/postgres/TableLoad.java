package dev.ferry.postgres;

import dev.ferry.feeds.Target;
import dev.ferry.report.Mode;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link Plan} on one table, in three steps that the loader interleaves with those of
 * other tables so that foreign keys hold throughout.
 *
 * <p>Rows go by {@code delete}. Unlike {@code truncate} or a swap of tables, it blocks no reader,
 * hides nothing from an older snapshot, and keeps views and grants.
 */
final class TableLoad {
  private final Sql sql;
  private final Columns columns;
  private final Relation relation;
  private final Plan plan;
  private final RowCopier copier;
  private final Contents contents;
  private final boolean mayCascade;
  private final String ownRows;
  private final @Nullable Staging staging;

  /** What the table holds before the load. */
  enum Contents {
    NOTHING,
    /** Rows that Ferry may delete. */
    OWN,
    /** Rows from before Ferry among them, which must stay. */
    SHARED
  }

  TableLoad(
      Sql sql, Columns columns, RowCopier copier, Plan plan, Contents contents, boolean mayCascade)
      throws SQLException {
    this.sql = sql;
    this.columns = columns;
    this.copier = copier;
    this.plan = plan;
    this.contents = contents;
    this.mayCascade = mayCascade;
    relation = columns.relation();
    ownRows = contents == Contents.SHARED ? Target.RUN_COLUMN + " is not null" : "true";
    refuseWhatCannotBeDone();
    staging = needsMerge() ? new Staging(sql, columns, copier, plan.added()) : null;
  }

  Relation relation() {
    return relation;
  }

  /** Whether every row is deleted and loaded again, also those that other tables refer to. */
  boolean clears() {
    return plan.rebuild() && staging == null && contents != Contents.NOTHING;
  }

  void deleteFirst() throws SQLException {
    if (!plan.withdrawn().isEmpty()) {
      delete(Target.RUN_COLUMN + " = any (?)", (Object) plan.withdrawn().toArray(String[]::new));
    } else if (clears()) {
      delete(ownRows);
    } else if (staging != null && plan.rebuild() && !isReferredTo()) {
      delete(ownRows + " and " + staging.lacksKey());
    }
  }

  void write() throws SQLException {
    if (staging == null) {
      copier.copy(plan.added(), relation.name(), null);
    } else if (plan.rebuild()) {
      staging.overwrite();
    } else {
      staging.upsert();
    }
  }

  /** Deletes the rows that others may have referred to until they were written. */
  void deleteLast() throws SQLException {
    if (staging != null && plan.rebuild() && isReferredTo()) {
      delete(ownRows + " and " + staging.lacksKey());
    }
  }

  private void delete(String condition, Object... parameters) throws SQLException {
    if (!mayCascade) {
      ForeignKeys.refuseLosses(sql, relation, condition, parameters);
    }
    sql.update("delete from %s as t where %s".formatted(relation.name(), condition), parameters);
  }

  private boolean needsMerge() {
    if (columns.feed().mode() == Mode.UPSERT) {
      return contents != Contents.NOTHING || plan.added().size() > 1;
    }
    return plan.rebuild() && isReferredTo() && contents == Contents.OWN && columns.hasUniqueKey();
  }

  private boolean isReferredTo() {
    return !relation.references().isEmpty();
  }

  private void refuseWhatCannotBeDone() {
    Mode mode = columns.feed().mode();
    if (mode == Mode.UPSERT && !columns.hasUniqueKey()) {
      throw new Refusal(
          "table %s needs a primary key or a unique index on (%s) for upserts"
              .formatted(relation.name(), String.join(", ", columns.key())));
    }
    if (plan.rebuild() && contents == Contents.SHARED && mode != Mode.APPEND) {
      throw new Refusal(
          "table %s had rows before Ferry first wrote to it, and this would delete them; set overwrite: true on the target if it may, or name another table"
              .formatted(relation.name()));
    }
  }
}
