import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "./ddl.ts";

const REVIEW = `
  create table reviewSettings (projectId text not null primary key, settings text not null);`;

export const addReview = (db: Db): Promise<void> => runStatements(db, REVIEW);
