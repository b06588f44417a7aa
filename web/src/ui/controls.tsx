// Controls whose value is part of the view.

import { t } from "../lang";
import { choose, chosen, chosenList, chosenOf, type ViewKey } from "../work/view";
import { Action } from "./Action";

export type Options = [value: string, label: string][];

interface Bound {
  name: ViewKey;
  label: string;
}

export function chosenOption(name: ViewKey, options: Options): string {
  return chosenOf(
    name,
    options.map(([value]) => value),
  );
}

export function Tabs({ name, label, options, className = "" }: Bound & { options: Options; className?: string }) {
  return (
    <fieldset class={`tabs ${className}`} aria-label={label}>
      {options.map(([value, text]) => (
        <button
          type="button"
          key={value}
          aria-pressed={value === chosenOption(name, options)}
          onClick={() => choose({ [name]: value })}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select({
  label,
  options,
  value,
  onPick,
}: {
  label: string;
  options: Options;
  value: string;
  onPick(value: string): void;
}) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Choice({ name, label, options }: Bound & { options: Options }) {
  return (
    <Select
      label={label}
      options={options}
      value={chosenOption(name, options)}
      onPick={(value) => choose({ [name]: value })}
    />
  );
}

interface InputProps {
  label: string;
  hint?: string;
  isNumeric?: boolean;
}

export function Input({
  label,
  hint,
  isNumeric,
  value,
  onType,
}: InputProps & { value: string; onType(value: string): void }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        placeholder={hint}
        inputMode={isNumeric ? "numeric" : undefined}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </label>
  );
}

export function Field({ name, ...props }: Bound & InputProps) {
  return <Input {...props} value={chosen(name)} onType={(value) => choose({ [name]: value }, true)} />;
}

export function Checkbox({ label, isOn, onToggle }: { label: string; isOn: boolean; onToggle(isOn: boolean): void }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={(event) => onToggle(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Switch({ name, label }: Bound) {
  return (
    <Checkbox label={label} isOn={chosen(name) !== ""} onToggle={(isOn) => choose({ [name]: isOn ? "on" : "" })} />
  );
}

/** Any number of the options, each of which can be taken off again. */
export function Several({ name, label, options }: Bound & { options: Options }) {
  const picked = chosenList(name);
  const write = (values: string[]) => choose({ [name]: values.join(",") });
  const rest = options.filter(([value]) => !picked.includes(value));
  const chip = (value: string) => {
    const text = options.find(([option]) => option === value)?.[1] ?? value;
    return (
      <Action
        key={value}
        label={t(`Take off ${text}`, `${text}の指定を外す`)}
        onPress={() => write(picked.filter((other) => other !== value))}
      >
        {text} ×
      </Action>
    );
  };
  return (
    <div>
      <Select
        label={label}
        options={[["", t("Add…", "追加する…")], ...rest]}
        value=""
        onPick={(value) => write([...picked, value])}
      />
      <div class="row compact">{picked.map(chip)}</div>
    </div>
  );
}
