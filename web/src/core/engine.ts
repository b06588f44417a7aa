import packedCore from "../../generated/core_bg.wasm?packed";
import { t } from "../lang";
import { notify } from "../shell/notices";
import { unpacked } from "../unpacked";
import { type Answer, type FromWorker, failure, type Kind, type Order, type Progress } from "./protocol";
import CoreWorker from "./worker?worker&inline";

/** Seconds of silence after which a worker counts as dead: before it takes up an order, and after. */
const PATIENCE = { waiting: 5, working: 30 };

const compiled = (async () => WebAssembly.compile(await unpacked(packedCore).arrayBuffer()))();

interface Pending {
  order: Order;
  resolve(answer: Answer<Kind>): void;
  onProgress?(progress: Progress): void;
  isTakenUp: boolean;
  wasRetried: boolean;
}

/** One worker, which is given one order at a time and is replaced if it dies. */
export class Engine {
  private module?: WebAssembly.Module;
  private worker?: Worker;
  private queue: Pending[] = [];
  private silentSeconds = 0;
  private watchdog?: ReturnType<typeof setInterval>;

  async send<K extends Kind>(order: Order, onProgress?: (progress: Progress) => void): Promise<Answer<K>> {
    const module = await compiled.catch(() => undefined);
    if (!module) {
      return failure(
        t(
          "This browser cannot run the page. Update it, or try another.",
          "このブラウザーではページを動かせません。更新するか、別のブラウザーをお試しください。",
        ),
      );
    }
    this.module = module;
    return new Promise((resolve) => {
      const pending = { order, resolve, onProgress, isTakenUp: false, wasRetried: false };
      if (this.queue.push(pending as Pending) === 1) this.next();
    });
  }

  askToStop(): void {
    this.worker?.postMessage("stop");
  }

  /** Frees the worker's memory, and gives `answer` to whatever it was doing. */
  end(answer: Answer<Kind>): void {
    this.discardWorker();
    clearInterval(this.watchdog);
    for (const pending of this.queue.splice(0)) pending.resolve(answer);
  }

  private next(): void {
    clearInterval(this.watchdog);
    const [pending] = this.queue;
    if (!pending) return;
    this.worker ??= this.start();
    this.worker.postMessage(pending.order);
    this.silentSeconds = 0;
    // Ticks are counted, not time, so that a sleeping phone does not look like a dead worker.
    this.watchdog = setInterval(() => {
      this.silentSeconds += 1;
      if (this.silentSeconds >= (pending.isTakenUp ? PATIENCE.working : PATIENCE.waiting)) this.recover();
    }, 1000);
  }

  private start(): Worker {
    const worker = new CoreWorker();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.recover();
    };
    worker.postMessage({ module: this.module });
    return worker;
  }

  private hear(message: FromWorker): void {
    const [pending] = this.queue;
    this.silentSeconds = 0;
    if ("died" in message) this.recover();
    else if ("answer" in message) this.finish(JSON.parse(message.answer));
    else if (pending) {
      pending.isTakenUp = true;
      pending.onProgress?.(message);
    }
  }

  private finish(answer: Answer<Kind>): void {
    this.queue.shift()?.resolve(answer);
    this.next();
  }

  private discardWorker(): void {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = undefined;
  }

  /** An order that had been taken up may be the cause, so it is not tried again. */
  private recover(): void {
    this.discardWorker();
    notify(
      t(
        "The engine stopped, and has been started again. Your work is safe.",
        "計算エンジンが止まったため、起動し直しました。作業内容は失われていません。",
      ),
    );
    const [pending] = this.queue;
    if (pending && !pending.isTakenUp && !pending.wasRetried) {
      pending.wasRetried = true;
      this.next();
      return;
    }
    this.finish(
      failure(
        t(
          "The engine stopped during this job. It may need more memory or time than the browser allows.",
          "この処理の途中で計算エンジンが止まりました。ブラウザーで使えるメモリーや時間を超えた可能性があります。",
        ),
      ),
    );
  }
}
