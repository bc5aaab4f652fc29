import { z } from "zod";
import { type Access, type Endpoint, pathOf, SHARE_HEADER, STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { SUCCESS_CODE } from "#core/contract/envelope.ts";
import { ERRORS } from "#core/contract/errors.ts";
import { DEFAULT_CONTENT_LANGUAGE, LANGUAGES } from "#core/contract/languages.ts";
import { note } from "#core/contract/schemas/common.ts";
import { liveEvent } from "#core/contract/schemas/files.ts";

/** OpenAPI 3.1 takes JSON Schema as zod writes it. */
function schemaOf(type: z.ZodType, io: "input" | "output") {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, { io });
  return schema;
}

const json = (type: z.ZodType, io: "input" | "output") => ({ "application/json": { schema: schemaOf(type, io) } });

function parametersOf(place: "path" | "query", type: z.ZodObject | undefined) {
  const { properties = {}, required = [] } = type ? schemaOf(type, "input") : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

const failure = { default: { $ref: "#/components/responses/error" } };

const SECURITY: Partial<Record<Access, object[]>> = {
  public: [],
  visitor: [{ link: [] }],
  guest: [{ token: [], link: [] }],
};

function operationOf(key: string, { area, summary, access, params, query, body, reply }: Endpoint) {
  const envelope = z.object({ code: z.literal(SUCCESS_CODE), msg: z.string(), data: reply });
  return {
    operationId: key,
    tags: [area],
    summary,
    "x-access": access,
    security: SECURITY[access] ?? [{ token: [] }],
    parameters: [
      ...parametersOf("path", params),
      ...parametersOf("query", query),
      { $ref: "#/components/parameters/language" },
    ],
    requestBody: body && { required: true, content: json(body, "input") },
    responses: { 200: { description: "Success", content: json(envelope, "output") }, ...failure },
  };
}

function streamPaths() {
  const inPath = (name: string) => [{ name, in: "path", required: true, schema: { type: "string" } }];
  const operation = (summary: string, signedIn: boolean, status: number, success: object) => ({
    summary,
    security: signedIn ? [{ token: [] }] : [],
    responses: { [status]: success, ...failure },
  });
  const offset = { description: "`Upload-Offset` says how many bytes have arrived" };
  return {
    [STREAM_PATHS.events]: {
      get: operation("Live events of the user's spaces", true, 200, {
        description: "Each event's data",
        content: { "text/event-stream": { schema: schemaOf(liveEvent, "output") } },
      }),
    },
    [`${STREAM_PATHS.tus}/{id}`]: {
      parameters: inPath("id"),
      head: operation("Where an upload stands (tus 1.0)", true, 200, offset),
      patch: operation("Send an upload's next bytes (tus 1.0)", true, 204, offset),
    },
    [`${STREAM_PATHS.signedContent}/{token}`]: {
      parameters: inPath("token"),
      get: operation("The bytes behind a signed address", false, 200, { description: "With `Range`, status 206" }),
    },
    [STREAM_PATHS.languageTexts]: {
      get: operation("The operator's own texts", false, 200, { description: "By language, then by key" }),
    },
    "/healthz": { get: operation("Whether the server is ready", false, 200, { description: "It is" }) },
  };
}

export function openApiDocument(regionPrefix: string) {
  const paths: Record<string, Record<string, unknown>> = streamPaths();
  for (const [key, endpoint] of Object.entries<Endpoint>(ENDPOINTS)) {
    (paths[pathOf(endpoint)] ??= {})[endpoint.method.toLowerCase()] = operationOf(key, endpoint);
  }
  const errorEnvelope = z.object({
    code: z.enum(Object.values(ERRORS).map(({ code }) => code)),
    msg: z.string(),
    data: z.object({ params: note.shape.params.unwrap(), note: note.optional() }),
  });
  return {
    openapi: "3.1.0",
    info: { title: "Cloud Survey", version: "1" },
    servers: [{ url: regionPrefix || "/" }],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        link: { type: "apiKey", in: "header", name: SHARE_HEADER },
      },
      parameters: {
        language: {
          name: "Content-Language",
          in: "header",
          schema: { type: "string", enum: LANGUAGES.map(({ key }) => key), default: DEFAULT_CONTENT_LANGUAGE },
        },
      },
      responses: { error: { description: "An error", content: json(errorEnvelope, "output") } },
    },
  };
}
