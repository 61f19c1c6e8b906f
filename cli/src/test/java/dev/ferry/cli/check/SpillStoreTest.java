package dev.ferry.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.state.MemoryStore;
import dev.ferry.state.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SpillStoreTest {

  @Property(tries = 20, seed = "1")
  void behavesLikeAStoreOnTheHeap(@ForAll long seed) {
    Random random = new Random(seed);
    Store expected = new MemoryStore();
    try (SpillStore store = new SpillStore(random.nextInt(500))) {
      for (int step = 0; step < 200; step++) {
        String key = "k" + random.nextInt(20);
        byte[] value = new byte[random.nextInt(100)];
        random.nextBytes(value);
        boolean delete = random.nextInt(4) == 0;
        for (Store each : List.of(expected, store)) {
          if (delete) {
            each.delete(key);
          } else {
            each.put(key, value);
          }
        }
        assertThat(store.get(key)).isEqualTo(expected.get(key));
        assertThat(text(store.range(key, "l", 5))).isEqualTo(text(expected.range(key, "l", 5)));
      }
    }
  }

  private static List<String> text(List<Store.Entry> entries) {
    return entries.stream().map(entry -> entry.key() + Arrays.toString(entry.value())).toList();
  }
}
