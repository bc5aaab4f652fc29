import { Client } from "./client.ts";

/** A device in the user's own space, or in another, with a client that holds its token. */
export async function addDevice(user: Client, more = {}) {
  const device = await user.call("createDevice", {
    body: { spaceId: user.spaceId, name: "Rover", kind: "rover", ...more },
  });
  const client = Object.assign(new Client(user.url), { token: device.token });
  return {
    ...device,
    client,
    report: (positions) => client.call("savePositions", { body: { positions } }),
    track: async (from = Date.now() - 3_600_000) => {
      const query = { spaceId: device.spaceId, deviceId: device.id, from, to: from + 7_200_000 };
      return (await user.call("listTracks", { query })).items[0];
    },
  };
}
