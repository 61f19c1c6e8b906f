package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts a file system's refusals in words. */
public final class FileErrors {
  private FileErrors() {}

  /** Leaves out the path, which may come from the environment. */
  public static String causeOf(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof NoSuchFileException) {
      return "it does not exist";
    }
    String cause = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
    return requireNonNullElse(cause, failure.getClass().getSimpleName());
  }
}
