package dev.ferry.cli.check;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowJson;
import dev.ferry.feeds.values.RowView;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.StagedChunk;
import dev.ferry.wire.StagedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a check writes beside its report: {@code --rows} and {@code --errors}. */
public record CheckOutputs(@Nullable Path rows, @Nullable Path errors) {

  /** Throws unless the files can be written without touching these files and folders. */
  public void requireApartFrom(List<Path> inputs) throws IOException {
    for (Path output : Stream.of(rows, errors).filter(Objects::nonNull).toList()) {
      Path folder = output.toAbsolutePath().getParent();
      if (Files.isDirectory(output) || folder == null || !Files.isDirectory(folder)) {
        throw CommandException.usage(
            "cannot write "
                + output
                + ": "
                + (Files.isDirectory(output) ? "it is a folder" : "its folder does not exist"));
      }
      for (Path input : inputs) {
        if (Files.exists(input)
            && (isSame(output, input) || resolved(output).startsWith(resolved(input)))) {
          throw CommandException.usage(
              "will not write "
                  + output
                  + ": it "
                  + (Files.isDirectory(input) ? "is in the input folder " : "is the input ")
                  + input);
        }
      }
    }
    if (rows != null && errors != null && isSame(rows, errors)) {
      throw CommandException.usage("--rows and --errors name the same file");
    }
  }

  /** Checks the input, and writes the files. */
  public Report check(Feed feed, RunInput input) throws IOException {
    try (OutputFile rowsFile = open(rows);
        OutputFile errorsFile = open(errors)) {
      ErrorsCsv csv = errorsFile == null ? null : new ErrorsCsv(errorsFile.stream());
      Report report =
          new LocalCheck(
                  feed,
                  FaultListing.into(csv),
                  rowsFile == null ? chunk -> {} : chunk -> write(feed, chunk, rowsFile.stream()))
              .check(input);
      if (errorsFile != null && csv != null) {
        csv.flush();
        errorsFile.keep();
      }
      if (rowsFile != null && report.status() == Status.VALID) {
        rowsFile.keep();
      } else if (rowsFile != null) {
        rowsFile.keepNothing();
      }
      return report;
    }
  }

  private static void write(Feed feed, StagedChunk chunk, OutputStream out) {
    Table table = feed.table(chunk.table());
    RowView view = new RowView(table.outputFields());
    try {
      RowJson json = new RowJson(view.fields(), table.reportedName(), out);
      for (StagedRows staged = new StagedRows(chunk.rows()); staged.next(); ) {
        view.wrap(staged.bytes(), staged.offset());
        json.write(view);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable OutputFile open(@Nullable Path path) {
    try {
      return path == null ? null : new OutputFile(path);
    } catch (IOException e) {
      throw CommandException.usage("cannot write " + path + " (" + e + ")");
    }
  }

  private static boolean isSame(Path first, Path second) throws IOException {
    return (Files.exists(first) && Files.exists(second))
        ? Files.isRegularFile(first) && Files.isSameFile(first, second)
        : resolved(first).equals(resolved(second));
  }

  /** The path with no links in it, though its last name need not exist. */
  private static Path resolved(Path path) throws IOException {
    if (Files.isRegularFile(path) || Files.isDirectory(path)) {
      return path.toRealPath();
    }
    Path absolute = path.toAbsolutePath();
    return Objects.requireNonNull(absolute.getParent())
        .toRealPath()
        .resolve(absolute.getFileName());
  }
}
