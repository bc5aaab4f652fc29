import archives from "./archives.json" with { type: "json" };
import errors from "./errors.json" with { type: "json" };
import exported from "./exports.json" with { type: "json" };
import folderErrors from "./folders-errors.json" with { type: "json" };
import formats from "./formats.json" with { type: "json" };
import geodesy from "./geodesy.json" with { type: "json" };
import groupErrors from "./groups-errors.json" with { type: "json" };
import groups from "./groups.json" with { type: "json" };
import server from "./server.json" with { type: "json" };
import shareErrors from "./shares-errors.json" with { type: "json" };
import survey from "./survey.json" with { type: "json" };
import userErrors from "./users-errors.json" with { type: "json" };
import users from "./users.json" with { type: "json" };

export default {
  errors: { ...errors, ...folderErrors, ...userErrors, ...groupErrors, ...shareErrors },
  notes: {
    ...geodesy,
    ...formats,
    ...exported,
    ...server,
    ...survey,
    ...users,
    ...groups,
    ...archives,
  },
};
