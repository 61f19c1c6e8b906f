package dev.ferry.system.deployment;

import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;
import static org.awaitility.Awaitility.await;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.embedded.EmbeddedBroker;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker that takes only SASL over TLS, and allows only what docs/operations.md asks for. */
final class SecureBroker implements AutoCloseable {
  static final String ADMIN = "admin";
  static final String STAGES = "stages";
  static final String SENDER = "sender";
  static final String PRODUCER = "producer";
  static final String READER = "reader";

  private static final List<AclBinding> GRANTS =
      Stream.of(
              allow(STAGES, TOPIC, "ferry.", CREATE, DESCRIBE_CONFIGS, READ, WRITE, DELETE),
              allow(STAGES, GROUP, "ferry.", READ),
              allow(STAGES, TRANSACTIONAL_ID, "ferry.", WRITE),
              allow(SENDER, TOPIC, "ferry.intake", WRITE),
              readOf(SENDER, "ferry.feeds", "ferry.runs", "ferry.rejected"),
              allow(PRODUCER, TOPIC, "ferry.events", WRITE),
              readOf(PRODUCER, "ferry.runs", "ferry.rejected"),
              readOf(READER, "ferry.feeds", "ferry.runs", "ferry.schemas", "ferry.accepted."))
          .flatMap(Function.identity())
          .toList();

  private final Certificate certificate;
  private final EmbeddedBroker broker;

  SecureBroker() throws IOException, InterruptedException {
    certificate = Certificate.forAddress("127.0.0.1");
    String accounts =
        Stream.of(ADMIN, STAGES, SENDER, PRODUCER, READER)
            .map(user -> " user_%s=\"%s\"".formatted(user, password(user)))
            .collect(joining());
    Map<String, String> settings = certificate.as("ssl.keystore", "ssl.truststore");
    settings.put("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("broker.session.timeout.ms", "60000");
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    settings.put("listener.name.client.plain.sasl.jaas.config", login(ADMIN) + accounts + ";");
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    // Only the broker's own connection to its controller is anonymous.
    settings.put("super.users", "User:" + ADMIN + ";User:ANONYMOUS");
    broker = EmbeddedBroker.start(Workspace.folder("kafka"), 0, settings);
    try (Admin admin = as(ADMIN).admin()) {
      Futures.await(admin.createAcls(GRANTS).all());
      await()
          .atMost(TestPipeline.PATIENCE)
          .until(() -> admin.describeAcls(AclBindingFilter.ANY).values().get().containsAll(GRANTS));
    }
  }

  static String password(String user) {
    return user + "-secret";
  }

  Cluster as(String user) {
    Map<String, String> security = certificate.as("ssl.truststore");
    security.put("security.protocol", "SASL_SSL");
    security.put("sasl.mechanism", "PLAIN");
    security.put("sasl.jaas.config", login(user) + ";");
    return new Cluster(broker.bootstrap(), security, new Topics(Topics.DEFAULT_PREFIX));
  }

  /** The variables that point {@code ferry} at this broker. */
  Map<String, String> environment(String user) {
    String properties =
        as(user).security().entrySet().stream().map(Object::toString).collect(joining("\n"));
    Path file = Workspace.write(Workspace.folder("config").resolve("kafka.properties"), properties);
    return Map.of("FERRY_BOOTSTRAP", broker.bootstrap(), "FERRY_KAFKA_CONFIG", file.toString());
  }

  @Override
  public void close() {
    broker.close();
  }

  private static String login(String user) {
    return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\""
        .formatted(user, password(user));
  }

  private static Stream<AclBinding> readOf(String user, String... topics) {
    return Stream.of(topics).flatMap(topic -> allow(user, TOPIC, topic, READ));
  }

  /** A name that ends in a dot is a prefix. */
  private static Stream<AclBinding> allow(
      String user, ResourceType type, String name, AclOperation... operations) {
    var resource =
        new ResourcePattern(
            type, name, name.endsWith(".") ? PatternType.PREFIXED : PatternType.LITERAL);
    return Stream.of(operations)
        .map(operation ->
            new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW))
        .map(entry -> new AclBinding(resource, entry));
  }
}
