package dev.ferry.state;

import dev.ferry.wire.Message;
import java.util.function.Consumer;

/**
 * The logic of a stage for one partition: messages in, messages out, state in a {@link Store}. A
 * core made again on the same store carries on where the last one stopped.
 */
public interface StageCore {

  void accept(Message message, Consumer<Message> out);

  /**
   * Does one bounded slice of the work that earlier messages left, since Kafka Streams cannot
   * commit inside a call.
   *
   * @return whether more is left
   */
  default boolean work(Consumer<Message> out) {
    return false;
  }
}
