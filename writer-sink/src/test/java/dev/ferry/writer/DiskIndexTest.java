package dev.ferry.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.state.MemoryStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DiskIndexTest {

  @Property(tries = 20, seed = "1")
  void isAMapThatForgetsWhatWasNotSaved(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory(Path.of("target"), "index");
    MemoryStore saved = new MemoryStore();
    for (int session = 0; session < 3; session++) {
      MemoryStore model = saved.copy();
      try (DiskIndex index = new DiskIndex(folder)) {
        for (int step = 0; step < 60; step++) {
          String key = "k" + random.nextInt(10);
          switch (random.nextInt(5)) {
            case 0 -> {
              index.save(step);
              saved = model.copy();
            }
            case 1, 2 -> List.of(index, model).forEach(store -> store.delete(key));
            default -> {
              byte[] value = {(byte) step};
              List.of(index, model).forEach(store -> store.put(key, value));
            }
          }
          assertThat(index.get(key)).isEqualTo(model.get(key));
          assertThat(index.range("k2", "k8", 2))
              .usingRecursiveComparison()
              .isEqualTo(model.range("k2", "k8", 2));
        }
      }
    }
  }
}
