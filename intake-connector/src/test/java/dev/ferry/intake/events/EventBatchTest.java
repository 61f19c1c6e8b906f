package dev.ferry.intake.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventBatchTest {
  @Test
  void sortsRowsAndReadsKeysInAnyOrder() {
    Polled polled =
        Polled.of(
            "{'row':{'id':'e','n':1.50},'seq':5,'trace':{'a':[1]},'run':'r','feed':'orders'}",
            "{'feed':'orders','run':'r','seq':1,'part':null,'rows':[{'id':'a'},{'id':null}]}",
            "{'feed':'orders','run':'r','seq':3,'columns':['n','id'],'rows':[[true,'c'],['d']]}",
            "\uFEFF{'feed':'orders','run':'r','manifest':{'rows':5},'attempt':1}");

    assertThat(polled.lines())
        .containsExactly(
            "r/1 events 1{id=a} 2{} 3{n:BOOLEAN=true,id=c}"
                + " 4{:MALFORMED=expected 2 values, received 1} 5{id=e,n:NUMBER=1.50}",
            "r/1 seal events=5");
    assertThat(((RawChunk) polled.messages.getFirst()).envelope())
        .isEqualTo(
            new Envelope(
                new Attempt("orders", "r", "1"), null, Origin.EVENTS, Instant.ofEpochMilli(1000)));
  }

  @Test
  void keepsARepeatInAChunkOfItsOwn() {
    assertThat(
            Polled.of(row("r", 2, "b"), row("r", 1, "a"), row("r", 2, "x"), row("r", 3, "c"))
                .lines())
        .containsExactly("r/1 events 1{id=a} 2{id=b}", "r/1 events 2{id=x} 3{id=c}");
  }

  @Test
  void runsCloseInTheOrderOfTheirLastEvents() {
    Polled polled =
        Polled.of(
            manifest("a", 2),
            row("b", 1, "1"),
            row("a", 1, "1"),
            row("a", 2, "2"),
            manifest("b", 1),
            row("a", 1, "1"));

    assertThat(polled.lines())
        .containsExactly(
            "a/1 seal events=2",
            "b/1 events 1{id=1}",
            "a/1 events 1{id=1} 2{id=2}",
            "b/1 seal events=1",
            "a/1 events 1{id=1}");
  }

  @Test
  void fillsInTablesAndParts() {
    Polled polled =
        Polled.of(
            "{'feed':'shop','run':7,'attempt':'x','table':'heads','seq':1,'row':{}}",
            "{'feed':'shop','run':7,'attempt':'x','part':'line-2','seq':1,'row':{}}",
            """
            {'feed':'shop','run':7,'attempt':'x','manifest':{'asOf':'2026-02-11T06:00:00Z',
             'supersedes':'6','reason':'typo','totals':{'id':0.30000000000000000001},
             'parts':[{'name':'heads','rows':1},{'name':'z','table':'lines','rows':0,'totals':{'id':'2'}}]}}
            """);

    assertThat(polled.lines())
        .containsExactly(
            "7/x heads.heads 1{}", "7/x lines.line-2 1{}", "7/x seal heads.heads=1 lines.z=0");
    Seal seal = (Seal) polled.messages.get(2);
    assertThat(seal.totals())
        .containsExactly(
            new ControlTotal("lines", "z", "id", new BigDecimal("2")),
            new ControlTotal(null, null, "id", new BigDecimal("0.30000000000000000001")));
    assertThat(seal.submission())
        .isEqualTo(
            new Submission(
                null, Instant.parse("2026-02-11T06:00:00Z"), "6", "typo", false, false, null));
  }

  @Test
  void theKeysOfOtherRunsNeverCountAgainstARun() {
    Polled polled =
        Polled.of(wideRow("a", 1500), wideRow("b", 1500), wideRow("c", 2001), row("d", 1, "x"));

    assertThat(polled.messages)
        .extracting(chunk -> ((RawChunk) chunk).columns().size())
        .containsExactly(1500, 1500, 0, 1);
    assertThat(polled.lines().get(2)).contains("more than 2000 different keys");
  }

  @Test
  void norDoTheKeysOfABrokenEvent() {
    Polled polled = Polled.of(wideRow("a", 1999).replace("}}", ""), wideRow("b", 2));

    assertThat(polled.lines()).containsExactly("b/1 events 1{b0:NUMBER=1,b1:NUMBER=1}");
  }

  @Test
  void halfASurrogatePairInAnyTextStopsNothing() {
    Polled polled =
        Polled.of(
            "{'feed':'orders','run':'r','seq':1,'columns':['\\ud800'],'rows':[['\\ud800']]}",
            "{'feed':'orders','run':'r','manifest':{'rows':1,'reason':'\\ud800'}}");

    assertThat(polled.lines()).hasSize(2).first().asString().contains(":ERROR=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          secret                                                                | not valid JSON
          ['secret']                                                            | expected a JSON object
          {'feed':'orders','run':'r','seq':1,'rows':[{'id':'secret'},{'id'      | cut short
          {'feed':'orders','run':'r','seq':1,'row':{}} {}                       | one event per record
          {'feed':'orders','seq':1,'row':{}}                                    | no `run`
          {'feed':'orders','run':' ','seq':1,'row':{}}                          | `run` is empty
          {'feed':'orders','run':'r','run':'s','seq':1,'row':{}}                | `run` twice
          {'feed':'orders','run':'r','row':{}}                                  | need a `seq`
          {'feed':'orders','run':'r','seq':0,'row':{}}                          | need a `seq`
          {'feed':'orders','run':'r','seq':9223372036854775807,'row':{}}        | need a `seq`
          {'feed':'orders','run':'r','seq':99999999999999999999,'row':{}}       | `seq` must be
          {'feed':'orders','run':'r','seq':1.5,'row':{}}                        | `seq` must be
          {'feed':'orders','run':'r','seq':1,'row':'secret'}                    | `row` must be
          {'feed':'orders','run':'r','seq':1,'row':{},'rows':[]}                | both
          {'feed':'orders','run':'r','seq':1,'rows':[[1]],'columns':['id']}     | before `rows`
          {'feed':'orders','run':'r','seq':1}                                   | no `row`
          {'feed':'orders','run':'r','table':'t','seq':1,'row':{}}              | no table `t`
          {'feed':'shop','run':'r','seq':1,'row':{}}                            | tables are heads, lines
          {'feed':'nope','run':'r','seq':1,'row':{}}                            | unknown-feed: no feed
          {'feed':'orders','run':'r','seq':1,'row':{},'manifest':{}}            | needs `rows`
          {'feed':'orders','run':'r','manifest':{'rows':-1}}                    | whole number
          {'feed':'orders','run':'r','manifest':{'rows':999999999999999999}}    | more rows than
          {'feed':'orders','run':'r','manifest':{'rows':1,'rows':2}}            | repeats a key
          {'feed':'orders','run':'r','manifest':{'rows':1,'bytes':2}}           | no bytes
          {'feed':'orders','run':'r','manifest':{'rows':1,'run':'s'}}           | another run
          {'feed':'orders','run':'r','manifest':{'parts':[{'name':'a'}]}}       | needs `rows`
          {'feed':'orders','run':'r','manifest':{'rows':1,'totals':{'id':1e999999999}}} | a number
          """)
  void refusesAllOfABadEventAndNothingElse(String event, String reason) {
    Polled polled = Polled.of(row("r", 1, "a"), event, row("r", 2, "b"));

    assertThat(polled.refusals)
        .singleElement()
        .asString()
        .contains(reason)
        .doesNotContain("secret");
    assertThat(polled.lines()).containsExactly("r/1 events 1{id=a} 2{id=b}");
  }

  @Test
  void refusesATombstoneAndOtherEncodings() {
    Polled polled =
        new Polled().add(null).add(manifest("r", 1).getBytes(StandardCharsets.UTF_16LE)).finish();

    assertThat(polled.refusals).hasSize(2);
    assertThat(polled.messages).isEmpty();
  }

  @Property(tries = 100, seed = "3")
  void everyRowComesOutAsOftenAsItWentInAndChunksAscend(@ForAll long seed) {
    Random random = new Random(seed);
    List<Long> sent = new ArrayList<>();
    String[] events = new String[30];
    for (int i = 0; i < events.length; i++) {
      int seq = 1 + random.nextInt(100);
      List<Long> numbers = LongStream.range(seq, seq + random.nextInt(5)).boxed().toList();
      sent.addAll(numbers);
      List<String> rows = numbers.stream().map(n -> "{'id':" + n + "}").toList();
      events[i] = "{'feed':'orders','run':'r','seq':" + seq + ",'rows':" + rows + "}";
    }

    List<Long> received = new ArrayList<>();
    for (Message message : Polled.of(events).messages) {
      long last = 0;
      for (RawRows rows = new RawRows(((RawChunk) message).rows()); rows.nextRow(); ) {
        rows.nextCell();
        assertThat(rows.position()).isGreaterThan(last).hasToString(rows.text());
        last = rows.position();
        received.add(last);
      }
    }
    assertThat(received).containsExactlyInAnyOrderElementsOf(sent);
  }

  @Property(tries = 2000, seed = "3")
  void noDamageToAnEventEscapesAsAnException(@ForAll long seed) {
    byte[] event =
        """
        {"feed":"orders","run":"r","seq":1,"columns":["id"],"rows":[{"id":[1,{"é":2e3}]},["a"]],\
        "manifest":{"parts":[{"name":"events","rows":2}],"totals":{"id":1.5}}}\
        """
            .getBytes(UTF_8);
    Random random = new Random(seed);
    event[random.nextInt(event.length)] = (byte) random.nextInt();
    int length = random.nextBoolean() ? event.length : random.nextInt(event.length);

    Polled polled = new Polled().add(Arrays.copyOf(event, length)).finish();

    assertThat(polled.messages.isEmpty()).isEqualTo(polled.refusals.size() == 1);
  }

  private static String row(String run, int seq, String id) {
    return "{'feed':'orders','run':'%s','seq':%d,'row':{'id':'%s'}}".formatted(run, seq, id);
  }

  private static String manifest(String run, int rows) {
    return "{'feed':'orders','run':'%s','manifest':{'rows':%d}}".formatted(run, rows);
  }

  private static String wideRow(String run, int keys) {
    String cells =
        IntStream.range(0, keys).mapToObj(i -> "'" + run + i + "':1").collect(joining(","));
    return "{'feed':'orders','run':'" + run + "','seq':1,'row':{" + cells + "}}";
  }
}
