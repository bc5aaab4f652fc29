import errors from "./errors.json" with { type: "json" };
import exported from "./exports.json" with { type: "json" };
import formats from "./formats.json" with { type: "json" };
import geodesy from "./geodesy.json" with { type: "json" };
import server from "./server.json" with { type: "json" };
import survey from "./survey.json" with { type: "json" };

export default { errors, notes: { ...geodesy, ...formats, ...exported, ...server, ...survey } };
