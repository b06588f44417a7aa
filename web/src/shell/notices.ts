import { signal } from "@preact/signals";

const FADE_MILLISECONDS = { plain: 6000, withOffers: 20_000 };

export type Offer = [label: string, take: () => void];

export interface Notice {
  text: string;
  /** It takes the place of an earlier notice on the same topic. */
  topic: string;
  offers: Offer[];
  applies(): boolean;
}

export const notices = signal<Notice[]>([]);

export function notify(
  text: string,
  { topic = text, offers = [], applies = () => true, lasts = false }: Partial<Notice> & { lasts?: boolean } = {},
): void {
  const notice = { text, topic, offers, applies };
  notices.value = [...notices.peek().filter((other) => other.topic !== topic), notice];
  if (!lasts) setTimeout(() => dismiss(notice), FADE_MILLISECONDS[offers.length > 0 ? "withOffers" : "plain"]);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
