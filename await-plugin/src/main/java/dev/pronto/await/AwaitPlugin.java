package dev.pronto.await;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;

/** The javac plugin. It starts by itself whenever its jar is on the processor path. */
public final class AwaitPlugin implements Plugin {
  /** Called by javac. */
  public AwaitPlugin() {}

  @Override
  public String getName() {
    return "ProntoAwait";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... args) {
    task.addTaskListener(new Compilation(task));
  }
}
