import { expect, it } from "vitest";
import { checkoutMachine, CONFIRM_MS } from "#machines/order/checkout-machine.ts";
import { sampleOrder } from "#machines/order/harness.ts";
import { drive, failure } from "./drive.ts";

const atStripe = sampleOrder("awaitingPayment", "stripeChosen");

it("fetches the price again after a refusal, then places the order and leaves for Stripe", () => {
  const run = drive(checkoutMachine, { order: null, isBack: false });
  run.send({ type: "place", request: {} });
  run.fail("place", failure(409, "CS00601001"));
  expect([run.state(), run.given("refetch").length]).toEqual(["reviewing", 1]);
  run.send({ type: "place", request: {} });
  run.send({ type: "place", request: {} });
  expect(run.pending("place")).toHaveLength(1);
  run.succeed("place", sampleOrder("created"));
  run.send({ type: "pay", method: "stripe" });
  run.succeed("pay", { order: atStripe, checkoutUrl: "https://checkout.example/1" });
  expect([run.state(), run.given("leaveFor")]).toEqual(["leaving", [{ url: "https://checkout.example/1" }]]);
  run.send("resume");
  expect(run.state()).toBe("unpaid");
});

it("takes coming back from Stripe for no payment, and an older reply for no news", () => {
  const run = drive(checkoutMachine, { order: atStripe, isBack: true });
  expect(run.state()).toBe("confirming");
  run.advance(CONFIRM_MS);
  expect(run.state()).toBe("unpaid");
  run.send({ type: "learn", order: sampleOrder("awaitingPayment", "stripeChosen", "processing") });
  run.send("cancel");
  expect(run.state()).toBe("processing");
  run.send({ type: "learn", order: sampleOrder("paid", "stripeChosen", "processing", "paid") });
  run.send({ type: "learn", order: atStripe });
  expect([run.state(), run.simulator.snapshot.context.order.status]).toEqual(["settled", "paid"]);
});
