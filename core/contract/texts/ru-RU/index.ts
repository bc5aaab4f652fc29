import archives from "./archives.json" with { type: "json" };
import cad from "./cad.json" with { type: "json" };
import calibration from "./calibration.json" with { type: "json" };
import codes from "./codes.json" with { type: "json" };
import comparing from "./comparing.json" with { type: "json" };
import editingErrors from "./editing-errors.json" with { type: "json" };
import editing from "./editing.json" with { type: "json" };
import errors from "./errors.json" with { type: "json" };
import exported from "./exports.json" with { type: "json" };
import folderErrors from "./folders-errors.json" with { type: "json" };
import formats from "./formats.json" with { type: "json" };
import geodesy from "./geodesy.json" with { type: "json" };
import gis from "./gis.json" with { type: "json" };
import groupErrors from "./groups-errors.json" with { type: "json" };
import groups from "./groups.json" with { type: "json" };
import instruments from "./instruments.json" with { type: "json" };
import photos from "./photos.json" with { type: "json" };
import poses from "./poses.json" with { type: "json" };
import quality from "./quality.json" with { type: "json" };
import rebuild from "./rebuild.json" with { type: "json" };
import roads from "./roads.json" with { type: "json" };
import server from "./server.json" with { type: "json" };
import shareErrors from "./shares-errors.json" with { type: "json" };
import survey from "./survey.json" with { type: "json" };
import terrain from "./terrain.json" with { type: "json" };
import userErrors from "./users-errors.json" with { type: "json" };
import users from "./users.json" with { type: "json" };
import brandErrors from "./brands-errors.json" with { type: "json" };
import crewErrors from "./crews-errors.json" with { type: "json" };
import crews from "./crews.json" with { type: "json" };
import orderErrors from "./orders-errors.json" with { type: "json" };
import orders from "./orders.json" with { type: "json" };
import publicPageErrors from "./public-pages-errors.json" with { type: "json" };
import publicPages from "./public-pages.json" with { type: "json" };

export default {
  errors: {
    ...errors,
    ...folderErrors,
    ...userErrors,
    ...groupErrors,
    ...shareErrors,
    ...editingErrors,
    ...publicPageErrors,
    ...orderErrors,
    ...crewErrors,
    ...brandErrors,
  },
  notes: {
    ...geodesy,
    ...formats,
    ...exported,
    ...server,
    ...survey,
    ...users,
    ...groups,
    ...archives,
    ...cad,
    ...gis,
    ...codes,
    ...editing,
    ...instruments,
    ...calibration,
    ...quality,
    ...comparing,
    ...roads,
    terrain,
    photos,
    poses,
    rebuild,
    publicPages,
    orders,
    crews,
  },
};
