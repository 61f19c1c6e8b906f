package dev.ferry.intake.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.json.Json;
import dev.ferry.registry.WireFormat;
import dev.ferry.wire.Seal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroEventsTest {
  private static final Schema TYPED =
      eventOf(
          """
          {'type':'array','items':{'type':'record','name':'Row','fields':[
            {'name':'id','type':['null','string']},
            {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':5,'scale':2}},
            {'name':'day','type':{'type':'int','logicalType':'date'}},
            {'name':'at','type':{'type':'long','logicalType':'timestamp-micros'}},
            {'name':'time','type':{'type':'int','logicalType':'time-millis'}},
            {'name':'ratio','type':'float'},
            {'name':'state','type':{'type':'enum','name':'State','symbols':['new','old']}},
            {'name':'tags','type':{'type':'array','items':['long','boolean']}}]}}
          """);
  private static final String TYPED_EVENT =
      """
      {'feed':'orders','run':'r','seq':4,'rows':[{'id':{'string':'größe'},'price':'d','day':1,
       'at':1500,'time':60000,'ratio':1.1,'state':'old','tags':[{'long':1},{'boolean':true}]}]}
      """;

  @Test
  void readsRecordRowsWithTheirLogicalTypes() throws IOException {
    assertThat(poll(TYPED, encode(TYPED, TYPED_EVENT)).lines())
        .containsExactly(
            "r/1 events 4{id=größe,price:NUMBER=1.00,day:TEMPORAL=1970-01-02,"
                + "at:TEMPORAL=1970-01-01T00:00:00.001500Z,time:TEMPORAL=00:01:00,"
                + "ratio:NUMBER=1.1,state=old,tags:NESTED=[1,true]}");
  }

  @Test
  void readsThePublishedSchema() throws IOException {
    Schema schema =
        new Schema.Parser().parse(Json.class.getResourceAsStream("/dev/ferry/event.avsc"));
    String event =
        """
        {'feed':'orders','run':'r','attempt':{'long':2},'table':null,'part':null,'seq':{'long':1},
         'row':{'map':{'id':{'long':7},'gone':null}},'rows':null,
         'manifest':{'dev.ferry.Manifest':{'rows':{'long':1},'parts':null,'totals':{'map':{'id':'7'}},
                     'asOf':{'long':1000},'supersedes':null,'reason':null}}}
        """;

    Polled polled = poll(schema, encode(schema, event));

    assertThat(polled.lines()).containsExactly("r/2 events 1{id:NUMBER=7}", "r/2 seal events=1");
    assertThat(((Seal) polled.messages.get(1)).submission().asOf())
        .isEqualTo(Instant.ofEpochSecond(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'array','items':{'type':'record','name':'Empty','fields':[]}}",
        "{'type':'array','items':{'type':'map','values':'null'}}",
        "{'type':'array','items':{'type':'record','name':'R','fields':[{'name':'r','type':'R'}]}}"
      })
  void refusesCountsThatTheBytesCannotBack(String rows) {
    ByteWriter body = new ByteWriter(64);
    body.writeString("orders");
    body.writeString("r");
    body.writeLong(1);
    body.writeLong(1L << 60);
    body.writeLong(1L << 60);
    body.writeLong(Integer.MAX_VALUE);

    Polled polled = poll(eventOf(rows), body.toArray());

    assertThat(polled.refusals).hasSize(1);
    assertThat(polled.messages).isEmpty();
  }

  @Test
  void refusesAnUnknownSchema() {
    assertThat(new Polled().add(WireFormat.frame(9, new byte[1], 0, 1)).refusals)
        .containsExactly("bad-event: the registry has no Avro schema with ID 9");
  }

  @Property(tries = 1000, seed = "3")
  void noDamageToAnEventEscapesAsAnException(@ForAll long seed) throws IOException {
    byte[] body = encode(TYPED, TYPED_EVENT);
    Random random = new Random(seed);
    body[random.nextInt(body.length)] = (byte) random.nextInt();

    Polled polled = poll(TYPED, body);

    assertThat(polled.messages.size() + polled.refusals.size()).isEqualTo(1);
  }

  private static Polled poll(Schema schema, byte[] body) {
    Polled polled = new Polled();
    polled.schemas.add(schema);
    return polled.add(WireFormat.frame(0, body, 0, body.length)).finish();
  }

  private static Schema eventOf(String rows) {
    String schema =
        """
        {'type':'record','name':'Mine','fields':[{'name':'feed','type':'string'},
          {'name':'run','type':'string'},{'name':'seq','type':'int'},{'name':'rows','type':%s}]}
        """
            .formatted(rows);
    return new Schema.Parser().parse(schema.replace('\'', '"'));
  }

  private static byte[] encode(Schema schema, String avroJson) throws IOException {
    Object datum =
        new GenericDatumReader<>(schema)
            .read(null, DecoderFactory.get().jsonDecoder(schema, avroJson.replace('\'', '"')));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(schema).write(datum, encoder);
    return bytes.toByteArray();
  }
}
