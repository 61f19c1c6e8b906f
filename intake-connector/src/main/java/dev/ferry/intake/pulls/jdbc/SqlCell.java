package dev.ferry.intake.pulls.jdbc;

import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGResultSetMetaData;

/** Copies one column of the current row exactly: as text, never through a double or a zone. */
interface SqlCell {

  void copy(ResultSet result, RawChunker rows) throws SQLException;

  /** For the result's column at {@code index}, from 1, and the chunker's {@code column}. */
  static SqlCell of(ResultSetMetaData result, int index, int column) throws SQLException {
    int type = result.getColumnType(index);
    CellKind kind =
        kindOf(type, result.getColumnTypeName(index), result instanceof PGResultSetMetaData);
    if (kind == CellKind.ERROR) {
      return (row, rows) -> {
        if (row.getBytes(index) != null) {
          rows.cell(column, kind, "expected text, received binary data; encode it in the query");
        }
      };
    }
    if (PostgresCell.canRead(result, index)) {
      return new PostgresCell(index, column, kind);
    }
    return (row, rows) -> {
      Object value = valueOf(row, index, type, kind);
      if (value != null && !row.wasNull()) {
        rows.cell(column, kind, value.toString());
      }
    };
  }

  private static CellKind kindOf(int type, String typeName, boolean postgres) {
    return switch (typeName.toLowerCase(Locale.ROOT)) {
      case "json", "jsonb" -> CellKind.NESTED;
      // PostgreSQL calls these a double and a boolean, but writes them as $1,200.00 and 0110.
      case "money", "bit" -> postgres ? CellKind.TEXT : kindOf(type);
      case "uuid" -> CellKind.TEXT;
      default -> kindOf(type);
    };
  }

  private static CellKind kindOf(int type) {
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> CellKind.NUMBER;
      case Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE -> CellKind.NUMBER;
      case Types.BOOLEAN, Types.BIT -> CellKind.BOOLEAN;
      case Types.DATE, Types.TIME, Types.TIMESTAMP -> CellKind.TEMPORAL;
      case Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP_WITH_TIMEZONE -> CellKind.TEMPORAL;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> CellKind.ERROR;
      default -> CellKind.TEXT;
    };
  }

  /** An object whose {@code toString} is the value in the syntax of its kind. */
  private static @Nullable Object valueOf(ResultSet row, int index, int type, CellKind kind)
      throws SQLException {
    return switch (type) {
      case Types.DATE -> row.getObject(index, LocalDate.class);
      case Types.TIME -> row.getObject(index, LocalTime.class);
      case Types.TIMESTAMP -> row.getObject(index, LocalDateTime.class);
      case Types.TIME_WITH_TIMEZONE -> row.getObject(index, OffsetTime.class);
      case Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(index, OffsetDateTime.class);
      case Types.NUMERIC, Types.DECIMAL ->
          Optional.ofNullable(row.getBigDecimal(index)).map(BigDecimal::toPlainString).orElse(null);
      case Types.BOOLEAN, Types.BIT ->
          kind == CellKind.BOOLEAN ? String.valueOf(row.getBoolean(index)) : row.getString(index);
      default -> row.getString(index);
    };
  }
}
