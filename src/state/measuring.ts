import { useSelector } from "@xstate/react";
import { createActor } from "xstate";
import { measureMachine } from "#machines/measure/measure-machine.ts";

export const measuring = createActor(measureMachine).start();

export const isMeasuring = (): boolean => measuring.getSnapshot().matches("measuring");
export const useMeasuring = (): boolean => useSelector(measuring, (snapshot) => snapshot.matches("measuring"));
export const useMarks = () => useSelector(measuring, ({ context }) => context.marks);
export const useReduction = () => useSelector(measuring, ({ context }) => context.reduction);
