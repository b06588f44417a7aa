import type { ComponentChildren } from "preact";

interface Props {
  /** What a screen reader says, where the face is a symbol. */
  label?: string;
  className?: string;
  isOff?: boolean;
  onPress(): void;
  children: ComponentChildren;
}

/** A button that keeps the keyboard's focus when it is turned off. */
export function Action({ label, className, isOff = false, onPress, children }: Props) {
  return (
    <button type="button" class={className} aria-label={label} aria-disabled={isOff} onClick={() => isOff || onPress()}>
      {children}
    </button>
  );
}
