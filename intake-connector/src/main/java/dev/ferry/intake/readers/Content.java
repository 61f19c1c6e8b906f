package dev.ferry.intake.readers;

import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.ReadOptions.Format;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A file that has been opened, unpacked and recognised. */
sealed interface Content extends Closeable
    permits Content.Delimited, Content.JsonText, WorkbookFile {

  record Delimited(TextInput text) implements Content {
    @Override
    public void close() throws IOException {
      text.close();
    }
  }

  /** JSON: one document, or a record on each line. */
  record JsonText(TextInput text, boolean lines) implements Content {
    @Override
    public void close() throws IOException {
      text.close();
    }
  }

  static Content open(PartSource source, ReadOptions options) throws IOException {
    InputStream in = new BufferedInputStream(source.open());
    try {
      String start = Signatures.peek(in);
      Unpacking unpacking = new Unpacking(source);
      if (Signatures.isZip(start)) {
        in.close();
        if (options.format() != null && options.format() != Format.XLSX) {
          throw ReadFault.malformed(
              "the file is a workbook or a zip archive, but read.format says that it is text");
        }
        return new WorkbookFile(source.file(), unpacking);
      } else if (Signatures.isGzip(start)) {
        in = new BufferedInputStream(unpacking.gunzip(in));
      }
      Signatures.requireText(Signatures.peek(in), options.encoding());
      TextInput text = new TextInput(in, options.encoding());
      Format format = TextFormats.of(source.name(), text.head(), options);
      return format == Format.CSV
          ? new Delimited(text)
          : new JsonText(text, format == Format.JSONL);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
