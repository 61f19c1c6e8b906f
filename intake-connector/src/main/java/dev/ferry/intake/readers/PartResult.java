package dev.ferry.intake.readers;

import dev.ferry.report.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reading one part found, beside the rows themselves.
 *
 * @param rows the data rows that were written, which have the positions 1 to {@code rows}
 * @param faults those of the file as a whole; a fault of one row travels with that row
 * @param notes each starts with the part's name
 * @param complete false if a fault ended the reading, so that {@code rows} is not the file's count
 */
public record PartResult(
    long rows,
    List<Diagnostic> faults,
    List<String> notes,
    @Nullable Trailer trailer,
    boolean complete) {}
