package dev.ferry.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.dependencies.Slice;
import dev.ferry.stage.PartitionOwner;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Set;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;

@AnalyzeClasses(packages = "dev.ferry", importOptions = ImportOption.DoNotIncludeTests.class)
class BoundariesTest {
  private static final Set<String> STAGES =
      Set.of("intake", "normalizer", "validator", "writer", "postgres");
  private static final String[] CORES = {
    "dev.ferry.feeds..",
    "dev.ferry.report..",
    "dev.ferry.wire..",
    "dev.ferry.state..",
    "dev.ferry.normalizer..",
    "dev.ferry.validator..",
    "dev.ferry.writer.core..",
    "dev.ferry.writer.ledger..",
    "dev.ferry.intake.readers..",
    "dev.ferry.intake.manifests..",
    "dev.ferry.intake.delivery.."
  };

  @ArchTest
  static final ArchRule STAGES_DO_NOT_KNOW_EACH_OTHER =
      slices()
          .matching("dev.ferry.(*)..")
          .that(describe("are stages", (Slice slice) -> STAGES.contains(slice.getNamePart(1))))
          .should()
          .notDependOnEachOther()
          .because("each runs as a process of its own; share through schemas, feeds or runtime");

  @ArchTest
  static final ArchRule NO_CYCLES = slices().matching("dev.ferry.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule CORES_KNOW_NO_KAFKA =
      noClasses()
          .that()
          .resideInAnyPackage(CORES)
          .and()
          .haveSimpleNameNotEndingWith("Stage")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("org.apache.kafka..", "dev.ferry.stage..", "dev.ferry.cluster..")
          .because(
              "ferry check and the simulation run them with no broker; move Kafka to the stage");

  @ArchTest
  static final ArchRule CORES_ARE_TOLD_THE_TIME =
      noClasses()
          .that()
          .resideInAnyPackage(CORES)
          .should()
          .callMethod(Instant.class, "now")
          .orShould()
          .callMethod(System.class, "currentTimeMillis")
          .orShould()
          .callMethod(ZoneId.class, "systemDefault")
          .because("a replay must give the same verdict; take a Clock or a watermark");

  @ArchTest
  static final ArchRule ONE_CLASS_REBALANCES_COOPERATIVELY =
      noClasses()
          .that()
          .doNotBelongToAnyOf(PartitionOwner.class)
          .should()
          .dependOnClassesThat()
          .belongToAnyOf(CooperativeStickyAssignor.class)
          .because("a static member that dies in mid-handover strands a partition; see HandoverIT");

  @ArchTest
  static final ArchRule THE_CLIENT_STAYS_SMALL =
      noClasses()
          .that()
          .resideInAPackage("dev.ferry.client..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "dev.ferry.feeds..", "dev.ferry.stage..", "org.apache.kafka.streams..")
          .because("users import it, with Kafka's clients, Avro and Jackson only");
}
