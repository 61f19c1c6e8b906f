package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import io.zonky.test.db.postgres.embedded.PgBinaryResolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.kafka.common.utils.Utils;

/** A PostgreSQL server of a test's own, which it may kill and start again on the same port. */
public final class PostgresServer implements AutoCloseable {
  private static final PgBinaryResolver BINARIES =
      installed()
          .<PgBinaryResolver>map(bin -> (system, hardware) -> launchersFor(bin))
          .orElse(DefaultPostgresBinaryResolver.INSTANCE);

  private final Path data;
  private EmbeddedPostgres server;

  public PostgresServer() throws IOException {
    data = Files.createTempDirectory("ferry-postgres");
    server = start(0);
  }

  /** A new, empty database, which goes when the server is closed. */
  public TestPostgres newDatabase() {
    return new TestPostgres(url());
  }

  /** Ends every process of the server at once, as a power cut would. */
  public void kill() throws IOException {
    Path pidFile = data.resolve("postmaster.pid");
    ProcessHandle postmaster =
        ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).getFirst())).orElseThrow();
    List<ProcessHandle> backends = postmaster.descendants().toList();
    postmaster.destroyForcibly();
    backends.forEach(ProcessHandle::destroyForcibly);
    Files.delete(pidFile);
    server.close();
  }

  /** Starts a killed server, and waits until it has recovered. */
  public void restart() throws IOException {
    server = start(server.getPort());
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres?user=postgres";
  }

  private EmbeddedPostgres start(int port) throws IOException {
    return EmbeddedPostgres.builder()
        .setPgBinaryResolver(BINARIES)
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setRegisterShutdownHook(false)
        .setPort(port)
        .setPGStartupWait(Duration.ofMinutes(2))
        .setLocaleConfig("locale", "C")
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("unix_socket_directories", "")
        .setServerConfig("synchronous_commit", "on")
        .start();
  }

  /** The folder of an installed server's programs, on the PATH or where Debian puts them. */
  private static Optional<Path> installed() {
    File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
            Stream.of(versions).map(version -> version.toPath().resolve("bin")))
        .filter(bin -> Files.isExecutable(bin.resolve("postgres")))
        .findFirst();
  }

  /** The library takes its programs as an archive; in this one they call the installed ones. */
  private static InputStream launchersFor(Path bin) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new XZCompressorOutputStream(archive))) {
      for (String program : List.of("initdb", "pg_ctl")) {
        byte[] script =
            "#!/bin/sh\nexec '%s' \"$@\"\n".formatted(bin.resolve(program)).getBytes(UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry("bin/" + program);
        entry.setSize(script.length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(script);
        tar.closeArchiveEntry();
      }
    }
    return new ByteArrayInputStream(archive.toByteArray());
  }

  @Override
  public void close() {
    try {
      server.close();
      Utils.delete(data.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
