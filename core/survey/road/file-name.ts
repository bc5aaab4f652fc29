export const ROAD_ENDING = ".road.json";

export const isRoadName = (fileName: string): boolean => /.\.road\.json$/i.test(fileName);

export const roadNameOf = (fileName: string): string => fileName.replace(/\.road\.json$/i, "");
