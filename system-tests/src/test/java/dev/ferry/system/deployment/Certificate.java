package dev.ferry.system.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.system.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new self-signed certificate with its key. The one file serves as key store and trust store. */
record Certificate(Path store) {
  private static final String PASSWORD = "store-secret";

  static Certificate forAddress(String address) throws IOException, InterruptedException {
    Path store = Workspace.folder("certificate").resolve("store.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair -keyalg EC -alias self -dname CN=test -validity 2".split(" ")));
    command.addAll(
        List.of(
            "-ext", "SAN=ip:" + address, "-storepass", PASSWORD, "-keystore", store.toString()));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();
    return new Certificate(store);
  }

  /** Kafka's settings for a store with this name, such as {@code ssl.truststore}. */
  Map<String, String> as(String... names) {
    Map<String, String> settings = new HashMap<>();
    for (String name : names) {
      settings.put(name + ".location", store.toString());
      settings.put(name + ".password", PASSWORD);
      settings.put(name + ".type", "PKCS12");
    }
    return settings;
  }

  /** Presents this certificate, and trusts no other. */
  SSLContext context() throws GeneralSecurityException, IOException {
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, PASSWORD.toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return context;
  }
}
