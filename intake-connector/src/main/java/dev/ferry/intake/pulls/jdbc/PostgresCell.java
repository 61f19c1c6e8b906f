package dev.ferry.intake.pulls.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.postgresql.PGResultSetMetaData;

/** Copies the UTF-8 that PostgreSQL sent, which is already in the syntax of each cell kind. */
record PostgresCell(int index, int column, CellKind kind) implements SqlCell {
  private static final int TEXT_FORMAT = 0;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  static boolean canRead(ResultSetMetaData result, int index) throws SQLException {
    return result instanceof PGResultSetMetaData postgres
        && postgres.getFormat(index) == TEXT_FORMAT;
  }

  @Override
  public void copy(ResultSet result, RawChunker rows) throws SQLException {
    byte[] text = result.getBytes(index);
    if (text == null) {
      return;
    }
    if (kind == CellKind.BOOLEAN) {
      text = text[0] == 't' ? TRUE : FALSE;
    }
    rows.cell(column, kind, text, 0, text.length);
  }
}
