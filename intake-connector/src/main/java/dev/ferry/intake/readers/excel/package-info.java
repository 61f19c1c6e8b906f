/** Streams the cells of an .xlsx workbook, in memory that does not grow with the workbook. */
@NullMarked
package dev.ferry.intake.readers.excel;

import org.jspecify.annotations.NullMarked;
