import type { ComponentChildren } from "preact";

interface Props {
  /** What a screen reader says, where the face is a symbol. */
  label?: string;
  className?: string;
  isOff?: boolean;
  /** Whether two quick taps mean it twice, as on a stepper. */
  repeats?: boolean;
  /** Says why it is off, when it is pressed all the same. */
  onRefuse?(): void;
  onPress(): void;
  children: ComponentChildren;
}

/** A button that keeps the keyboard's focus when it is turned off. */
export function Action({ label, className, isOff = false, repeats, onPress, onRefuse, children }: Props) {
  return (
    <button
      type="button"
      class={className}
      aria-label={label}
      aria-disabled={isOff}
      data-repeats={repeats}
      onClick={() => (isOff ? onRefuse?.() : onPress())}
    >
      {children}
    </button>
  );
}
