import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

/** An order outlives its space, its plan and its buyer, so it holds no key to them. */
const ORDERS = `
  create table freeLimits (id integer not null primary key, quotaBytes bigint, memberLimit integer);
  create table spaceTerms (
    spaceId text not null references spaces (id), startsAt text not null, endsAt text not null, orderId text not null,
    planId text not null, planName text not null, quotaBytes bigint, memberLimit integer,
    primary key (spaceId, startsAt));
  create table saleTexts (id integer not null primary key, seller text not null, transferInstructions text not null);
  create table plans (id text not null primary key, revision integer not null, draft text not null, createdAt text not null);
  create table orders (
    id text not null primary key, orderNo text not null unique, status text not null, spaceId text not null,
    buyerId text not null, purchase text not null, searchKey text not null, seller text not null, method text,
    history text not null, createdAt text not null, payBy text not null, paidAt text);
  create index ordersBySpace on orders (spaceId, createdAt);
  create index ordersByBuyer on orders (buyerId, createdAt);
  create index ordersByStatus on orders (status, payBy);
  create table stripeSessions (
    id text not null primary key, orderId text not null references orders (id), url text not null, state text not null,
    paymentId text, isTest integer not null, expiresAt text not null);
  create index stripeSessionsByOrder on stripeSessions (orderId);
  create index stripeSessionsByPayment on stripeSessions (paymentId);
  create table stripeRefunds (paymentId text not null primary key, amount bigint not null, isWhole integer not null);`;

export const migrateOrders = (db: Db): Promise<void> => runStatements(db, ORDERS);
