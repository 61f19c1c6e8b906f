package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.catalog.FeedDeployer.Change;
import dev.ferry.feeds.Feed;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedFolderTest {
  private final List<String> deployed = new ArrayList<>();
  private final StringWriter err = new StringWriter();
  @TempDir private Path path;
  private FeedFolder folder;

  @BeforeEach
  void deployOrders() throws IOException {
    write("a.yaml", "orders");
    folder = new FeedFolder(path, this::deploy, new PrintWriter(err));
  }

  @Test
  void deploysAFileOnceItHasStoppedChanging() throws IOException {
    write("b.yaml", "prices");
    folder.deployChanges();
    assertThat(deployed).containsExactly("orders");

    settle();
    assertThat(deployed).containsExactly("orders", "prices");
  }

  @Test
  void refusesASecondFileOfOneFeed() throws IOException {
    write("b.yaml", "orders");
    settle();

    assertThat(deployed).containsExactly("orders");
    assertThat(err.toString()).contains("a.yaml both define the feed orders");
  }

  @Test
  void aFileThatRenamesItsFeedLeavesTheOldNameToAnother() throws IOException {
    write("a.yaml", "returned");
    settle();
    write("b.yaml", "orders");
    settle();

    assertThat(deployed).containsExactly("orders", "returned", "orders");
  }

  private void settle() {
    folder.deployChanges();
    folder.deployChanges();
  }

  private List<Change> deploy(List<Feed> feeds) {
    feeds.forEach(feed -> deployed.add(feed.name()));
    return Collections.nCopies(feeds.size(), Change.CREATED);
  }

  private void write(String file, String feed) throws IOException {
    Files.writeString(
        path.resolve(file), "{name: %s, fields: [{name: id, type: string}]}".formatted(feed));
  }
}
