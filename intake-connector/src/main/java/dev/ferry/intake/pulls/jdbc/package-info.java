/** Reads the result of a SQL query. */
@NullMarked
package dev.ferry.intake.pulls.jdbc;

import org.jspecify.annotations.NullMarked;
