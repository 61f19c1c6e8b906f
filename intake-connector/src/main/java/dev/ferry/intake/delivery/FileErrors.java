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
    String cause =
        switch (failure) {
          case AccessDeniedException _ -> "permission denied";
          case NoSuchFileException _ -> "it does not exist";
          case FileSystemException e -> e.getReason();
          default -> failure.getMessage();
        };
    return requireNonNullElse(cause, failure.getClass().getSimpleName());
  }
}
